#include "core/source/DeviceCode.h"

#include "core/source/Letters.h"
#include "core/source/Lexer.h"

#include <algorithm>
#include <utility>

namespace warplens {
namespace {

bool hasAnyOf(Tokens tokens, const std::set<std::string_view>& words)
{
    return std::ranges::any_of(tokens, [&](const Token& token) { return words.contains(token.text); });
}

/// Libraries have macros such as CUTE_HOST_DEVICE, whose definitions are not read.
bool looksLikeDeviceMacro(const Token& token)
{
    return token.isName() && (token.text.ends_with("_DEVICE") || token.text.ends_with("_DEVICE_INLINE"));
}

/// Every name that a type, an alias or a constant might declare.
std::vector<std::string_view> namesDeclaredBy(const OutlineItem& item)
{
    if (item.name != nullptr)
        return {item.name->text};
    std::vector<std::string_view> names;
    const Tokens tokens =
        between(item.tokens, item.head.empty() ? 0 : item.head.data() - item.tokens.data(), item.tokens.size());
    const bool isEnumeration = hasToken(item.head, "enum");
    bool isInValue = false;
    for (std::size_t at = 0; at + 1 < tokens.size();
         at = isEnumeration || isAt(tokens, at + 1, "*") ? at + 1 : skipGroup(tokens, at)) {
        isInValue = tokens[at].is("=") || (isInValue && !tokens[at].is(","));
        const bool isSpecialised =
            item.kind == OutlineItem::Kind::Type && at > 0 && isAnyOf(tokens[at - 1], {"struct", "class", "union"});
        if (!isInValue && tokens[at].isName() &&
            (isSpecialised || isAnyOf(tokens[at + 1], {";", ",", "=", "[", "{", "}", ":", ")"})))
            names.push_back(tokens[at].text);
    }
    return names;
}

void copyInto(std::string& blank, std::string_view text, Tokens tokens)
{
    for (const Token& token : tokens)
        std::ranges::copy(token.span.in(text), blank.begin() + token.span.begin);
}

} // namespace

void blankOut(std::string& text, Span span)
{
    std::replace_if(
        text.begin() + span.begin, text.begin() + span.end, [](char letter) { return !isLineEnd(letter); }, ' ');
}

std::pair<const Token*, Tokens> definitionIn(Tokens directive)
{
    if (!isAt(directive, 1, "define") || directive.size() < 3)
        return {};
    return {&directive[2], directive.subspan(3)};
}

std::set<std::string_view> spellingsOf(const std::vector<const Outline*>& files, std::set<std::string_view> words)
{
    // Headers come after the file that includes them, and macros build on those defined before them.
    for (int pass = 0; pass < 2; ++pass)
        for (auto file = files.rbegin(); file != files.rend(); ++file)
            for (const Tokens directive : (*file)->directives())
                if (const auto [name, body] = definitionIn(directive); name != nullptr && hasAnyOf(body, words))
                    words.insert(name->text);
    return words;
}

DeviceCode::DeviceCode(const std::vector<const Outline*>& files, const WrittenKernel* kernel,
                       std::string_view expression)
    : m_kernel(kernel),
      m_deviceWords(spellingsOf(files, {"__device__", "__constant__", "__shared__", "__managed__"})),
      m_kernelWords(spellingsOf(files, {"__global__"})),
      m_namespaces{"std", "cuda", "nvcuda", "wmma",    "cooperative_groups",
                   "cg",  "cub",  "cute",   "cutlass", "experimental"}
{
    for (const Outline* file : files) {
        m_namespaces.insert(file->namespaces().begin(), file->namespaces().end());
        for (const Tokens directive : file->directives()) {
            if (const auto [name, body] = definitionIn(directive); name != nullptr)
                m_macros.emplace(name->text, body);
            else if (!isAt(directive, 1, "include"))
                mention(directive);
        }
    }
    mention(tokenize(expression));
    for (const Outline* file : files)
        for (const OutlineItem& item : file->items())
            sortItem(item);
    while (!m_waiting.empty()) {
        const std::string name = std::move(m_waiting.back());
        m_waiting.pop_back();
        for (auto [macro, end] = m_macros.equal_range(name); macro != end; ++macro)
            mention(macro->second);
        for (auto [item, end] = m_itemsByName.equal_range(name); item != end; ++item)
            keep(*item->second);
    }
}

bool DeviceCode::isForDevice(Tokens head) const
{
    return hasAnyOf(head, m_deviceWords) ||
           (!head.empty() &&
            std::ranges::any_of(head.first(std::min<std::size_t>(head.size(), 3)), looksLikeDeviceMacro));
}

bool DeviceCode::isHostFunction(const OutlineItem& item) const
{
    return item.kind == OutlineItem::Kind::Function && !isForDevice(item.head) && !hasToken(item.head, "constexpr") &&
           !hasToken(item.head, "default");
}

/// Its prototypes, its specialisations and its variants under #if go with it, but not its overloads.
bool DeviceCode::isChosenKernel(const OutlineItem& item) const
{
    if (m_kernel == nullptr || item.name == nullptr || item.name->text != m_kernel->item->name->text)
        return false;
    if (item.isTemplate || m_kernel->item->isTemplate)
        return item.isTemplate && m_kernel->item->isTemplate;
    return spellingOf(item.parameters) == spellingOf(m_kernel->item->parameters);
}

void DeviceCode::sortItem(const OutlineItem& item)
{
    const Tokens head = item.head;
    if (item.kind == OutlineItem::Kind::MacroUse) {
        if (m_deviceWords.contains(head.front().text) || m_kernelWords.contains(head.front().text))
            keep(item);
    } else if (hasAnyOf(head, m_kernelWords)) {
        // What has no name may be a kernel that is still being typed, whose errors are worth showing.
        if (isChosenKernel(item) || item.name == nullptr)
            keep(item);
    } else if (isForDevice(head)) {
        keep(item);
    } else if (isAt(head, 0, "using") && isAt(head, 1, "namespace")) {
        if (m_namespaces.contains(head[head.size() - 2].text))
            m_kept.insert(&item);
    } else if (!isHostFunction(item) && !head.empty()) {
        const bool isVariable =
            item.kind == OutlineItem::Kind::Other && !isAnyOf(head.front(), {"typedef", "using", "namespace"});
        if (!isVariable || hasToken(head, "const") || hasToken(head, "constexpr"))
            for (const std::string_view name : namesDeclaredBy(item))
                m_itemsByName.emplace(name, &item);
    }
}

std::vector<Tokens> DeviceCode::hostMembersOf(const OutlineItem& item) const
{
    std::vector<Tokens> members;
    if (item.kind == OutlineItem::Kind::Type && !item.body.empty() && !hasToken(item.head, "enum"))
        for (const OutlineItem& member : Outline::membersOf(item))
            if (isHostFunction(member) && !member.body.empty())
                members.push_back(member.tokens);
    return members;
}

void DeviceCode::keep(const OutlineItem& item)
{
    if (!m_kept.insert(&item).second)
        return;
    const Token* from = item.tokens.data();
    for (const Tokens member : hostMembersOf(item))
        mention({std::exchange(from, member.data() + member.size()), member.data()});
    mention({from, item.tokens.data() + item.tokens.size()});
}

void DeviceCode::mention(Tokens tokens)
{
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view name = tokens[at].text;
        if (tokens[at].isName() && !m_mentioned.contains(name))
            m_waiting.push_back(*m_mentioned.emplace(name).first);
        const bool isInCuda = at >= 2 && tokens[at - 2].is("cuda");
        if (name == "std" && !isInCuda && isAt(tokens, at + 1, "::") && at + 2 < tokens.size())
            m_mentionedInStd.emplace(tokens[at + 2].text);
    }
}

std::string DeviceCode::blanked(const Outline& file) const
{
    const std::string_view text = file.text();
    std::string blank(text);
    blankOut(blank, {0, static_cast<std::uint32_t>(text.size())});
    copyInto(blank, text, file.tokens());
    for (const OutlineItem& item : file.items())
        for (const Tokens dropped : keeps(item) ? hostMembersOf(item) : std::vector{item.tokens})
            blankOut(blank, spanOfAll(dropped));
    for (const Tokens directive : file.directives()) {
        copyInto(blank, text, directive);
        for (std::size_t at = directive.front().span.end; at < directive.back().span.begin; ++at)
            if (isLineEnd(text[at]) && blank[at - 1] == ' ')
                blank[at - 1] = '\\';
    }
    return blank;
}

} // namespace warplens
