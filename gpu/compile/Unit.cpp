#include "gpu/compile/Unit.h"

#include "core/base/Wording.h"
#include "gpu/compile/CompilerLog.h"
#include "gpu/compile/Probes.h"
#include "gpu/compile/StandIns.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::compile {
namespace {

constexpr std::string_view kMainName = "warplens-main.cu";
constexpr std::string_view kPreludeName = "warplens-prelude.h";
constexpr std::size_t kMostProbes = 256;

/// The value after `name =` at `at`, if the statement declares a constant.
Tokens initialiserAt(Tokens tokens, std::size_t at)
{
    constexpr std::size_t kLongestDeclaration = 200;
    if (!isAt(tokens, at + 1, "=") || at == 0 || !(tokens[at - 1].isName() || isAnyOf(tokens[at - 1], {",", "{"})))
        return {};
    std::size_t first = at;
    while (first > 0 && at - first < kLongestDeclaration && !isAnyOf(tokens[first - 1], {";", "}", ")"}))
        --first;
    const Tokens before = between(tokens, first, at);
    if (!hasToken(before, "const") && !hasToken(before, "constexpr") && !hasToken(before, "enum"))
        return {};
    std::size_t end = at + 2;
    while (end < tokens.size() && !isAnyOf(tokens[end], {",", ";", "}", ">", ")"}))
        end = skipGroup(tokens, end);
    return between(tokens, at + 2, end);
}

bool isTemplateParameter(const WrittenKernel& kernel, std::string_view name)
{
    return std::ranges::any_of(splitList(kernel.item->templateParameters), [name](Tokens parameter) {
        const Token* declared = declaredName(parameter);
        return declared != nullptr && declared->is(name);
    });
}

} // namespace

Unit::Unit(const Source& source, const Settings& settings, const Nvrtc& nvrtc, Probing probing)
    : m_settings(settings),
      m_probing(probing),
      m_files(source, settings, nvrtc.includeFolders()),
      m_choice(chooseKernel(m_files.outlines(), settings)),
      m_code(m_files.outlines(), m_choice.kernel ? &*m_choice.kernel : nullptr, m_choice.expression)
{
    // A value that is meant for another kernel's argument must leave this one's code alone.
    std::set<std::string> arguments;
    for (const Outline* file : m_files.outlines())
        for (const WrittenKernel& kernel : findKernels(*file, spellingsOf(m_files.outlines(), {"__global__"})))
            for (const WrittenVariable& argument : kernel.arguments)
                arguments.insert(argument.name);
    for (const Parameter& parameter : settings.parameters)
        if (m_code.mentions(parameter.name) && !arguments.contains(parameter.name) &&
            !(m_choice.kernel && isTemplateParameter(*m_choice.kernel, parameter.name)))
            m_constants[parameter.name] = parameter.value;
    for (const Outline* file : m_files.outlines()) {
        std::multimap<std::size_t, std::string> insertions;
        const std::string blanked = prepare(*file, insertions);
        m_packed.emplace_back(file->text(), blanked, insertions);
    }
}

std::string Unit::prepare(const Outline& file, std::multimap<std::size_t, std::string>& insertions)
{
    std::string blanked = m_code.blanked(file);
    overrideConstants(file, blanked, insertions);
    for (int index = 0; &file == m_choice.file && index < std::ssize(m_choice.kernel->arguments); ++index) {
        const WrittenVariable& argument = m_choice.kernel->arguments[index];
        ask({argument, "", index}, file, insertions);
        for (const Outline* other : m_files.outlines())
            for (const std::string& member : findMemberNames(*other, argument.typeName))
                if (std::ranges::none_of(
                        m_asked, [&](const Asked& asked) { return asked.argument == index && asked.member == member; }))
                    ask({argument, member, index}, file, insertions);
    }
    for (const OutlineItem& item : file.items())
        if (m_code.keeps(item))
            for (const WrittenVariable& variable : findDeviceVariables(item))
                if (variable.declaredBy > 0 && blanked[variable.declaredBy - 1] == ';')
                    ask({variable}, file, insertions);
    return blanked;
}

/// A `set` wins over the text's own #define or constant of that name.
void Unit::overrideConstants(const Outline& file, std::string& blanked,
                             std::multimap<std::size_t, std::string>& insertions)
{
    for (const Tokens directive : file.directives())
        if (const Token* name = definitionIn(directive).first; name != nullptr && m_constants.contains(name->text))
            blankOut(blanked, spanOfAll(directive));
    const Tokens tokens = file.tokens();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto constant = m_constants.find(tokens[at].text);
        if (constant == m_constants.end() || blanked[tokens[at].span.begin] == ' ')
            continue;
        if (const Span value = spanOfAll(initialiserAt(tokens, at)); value.isValid()) {
            blankOut(blanked, value);
            insertions.emplace(value.begin, constant->second);
            m_replacedInPlace.insert(constant->first);
        }
    }
}

void Unit::ask(Asked asked, const Outline& file, std::multimap<std::size_t, std::string>& insertions)
{
    if (asked.argument == kNone && m_asked.size() >= kMostProbes)
        return;
    if (m_probing == Probing::On && !asked.variable.name.empty())
        insertions.emplace(asked.variable.declaredBy,
                           probeOf(static_cast<int>(m_asked.size()), asked.variable.name, asked.member));
    if (&file != &m_files.main()) {
        asked.variable.span =
            std::ranges::find(m_files.headers(), &file, [](const auto& header) { return &header.outline; })->includedAt;
        asked.variable.shapeSpans.clear();
    }
    m_asked.push_back(std::move(asked));
}

NvrtcJob Unit::job(int capability) const
{
    NvrtcJob job{
        .text = m_packed.front().text(),
        .fileName = std::string(kMainName),
        .capability = capability,
        .options = {"-lineinfo", "-default-device", "-device-int128", fmt::format("-include={}", kPreludeName)},
        .kernel = m_choice.expression};
    // Hopper's and Blackwell's own instructions, such as wgmma, are accepted only for these targets.
    if (capability == 90 || capability == 100 || capability == 120)
        job.variant = "a";
    for (const auto& [name, value] : m_constants)
        if (!m_replacedInPlace.contains(name))
            job.options.push_back(fmt::format("-D{}={}", name, value));
    for (const Given<std::string>& define : m_settings.defines)
        job.options.push_back("-D" + define.value);
    for (const std::filesystem::path& folder : m_files.folders())
        job.options.push_back("-I" + folder.string());

    job.headers = {
        {std::string(kPreludeName), prelude(m_code) + std::string(m_probing == Probing::On ? probeDefinitions() : "")}};
    for (std::size_t index = 0; index < m_files.headers().size(); ++index)
        job.headers.push_back({m_files.headers()[index].name, m_packed[index + 1].text() + "\n"});
    for (NvrtcJob::Header& header : standInHeaders(m_code, m_files.missing(), m_files.included()))
        if (!std::ranges::contains(m_files.headers(), header.name, &SourceFiles::Header::name))
            job.headers.push_back(std::move(header));
    return job;
}

bool Unit::hasName(std::string_view name) const
{
    return m_code.mentions(name) || std::ranges::any_of(m_files.outlines(), [name](const Outline* file) {
               return hasToken(file->tokens(), name) ||
                      std::ranges::any_of(file->directives(),
                                          [name](Tokens directive) { return hasToken(directive, name); });
           });
}

bool Unit::mayBeProbesFault(std::string_view log) const
{
    const CompilerError error = firstErrorIn(log, kMainName);
    return m_probing == Probing::On && (!error.file.ends_with(kMainName) || m_packed.front().isInserted(error.line));
}

Span Unit::kernelSpan() const
{
    for (const SourceFiles::Header& header : m_files.headers())
        if (&header.outline == m_choice.file)
            return header.includedAt;
    return m_choice.kernel           ? m_choice.kernel->item->name->span
           : m_choice.span.isValid() ? m_choice.span
                                     : Span{0, 0, 1, 1};
}

Span Unit::placeOf(std::string_view file, int line, int column) const
{
    return file.ends_with(kMainName) ? m_packed.front().originalOf(line, column) : Span();
}

Diagnostic Unit::errorIn(std::string_view log) const
{
    const CompilerError error = firstErrorIn(log, kMainName);
    Diagnostic diagnostic{placeOf(error.file, error.line, error.column), error.message};
    if (diagnostic.span.isValid()) {
        const Tokens tokens = outline().tokens();
        const auto token = std::ranges::lower_bound(tokens, diagnostic.span.begin, {},
                                                    [](const Token& other) { return other.span.begin; });
        if (token != tokens.end() && token->span.line == diagnostic.span.line)
            diagnostic.span = token->span;
    } else {
        diagnostic.span = placeOf(kMainName, error.lineInMain, 1);
        const auto& headers = m_files.headers();
        if (const auto header = std::ranges::find(headers, error.file, &SourceFiles::Header::name);
            header != headers.end()) {
            diagnostic.span = diagnostic.span.isValid() ? diagnostic.span : header->includedAt;
            diagnostic.message =
                fmt::format("in {}, line {}: {}", error.file,
                            m_packed[header - headers.begin() + 1].originalOf(error.line, 1).line, error.message);
        } else if (error.file.contains('.') && !error.file.ends_with(kMainName)) {
            diagnostic.message = fmt::format(
                "in {}, line {}: {}", std::filesystem::path(error.file).filename().string(), error.line, error.message);
        }
    }
    if (!diagnostic.span.isValid())
        diagnostic.span = m_choice.span.isValid() ? m_choice.span : kernelSpan();

    std::vector<std::string> absent;
    std::ranges::copy_if(m_files.missing(), std::back_inserter(absent),
                         [](const std::string& name) { return !isHostHeader(name); });
    if (!absent.empty() && (error.message.contains("undefined") || error.message.contains("namespace")))
        diagnostic.message += fmt::format("; if it comes from {}, which could not be found, add '//@ include FOLDER'",
                                          listed(absent, "or"));
    return diagnostic;
}

void Unit::describe(const ptx::Module& module, std::string_view log, ptx::Options& options) const
{
    const std::multimap<int, ptx::Declared> answers = readProbes(log);
    for (int number = 0; number < std::ssize(m_asked); ++number) {
        const Asked& asked = m_asked[number];
        const auto complete = [&](ptx::Declared declared) {
            declared.name = asked.member.empty() ? asked.variable.name : asked.member;
            declared.typeName =
                asked.member.empty() ? asked.variable.typeName : declared.elementName + (declared.isPointer ? "*" : "");
            declared.span = asked.variable.span;
            if (asked.variable.shapeSpans.size() == declared.shape.size())
                declared.shapeSpans = asked.variable.shapeSpans;
            return declared;
        };
        auto [answer, end] = answers.equal_range(number);
        if (asked.argument == kNone) {
            for (; answer != end; ++answer)
                options.variables.push_back(complete(answer->second));
        } else if (asked.member.empty()) {
            options.arguments.push_back(complete(answer != end ? answer->second : ptx::Declared()));
        } else if (answer != end) {
            options.arguments.back().members.push_back(complete(answer->second));
        }
    }

    // Code from a header stands where the user called it.
    std::vector<Span> places;
    for (const ptx::Location& location : module.locations) {
        const auto file = module.files.find(location.file);
        const Span own = file == module.files.end() ? Span() : placeOf(file->second, location.line, location.column);
        places.push_back(own.isValid() || location.inlinedAt == kNone ? own : places[location.inlinedAt]);
    }
    options.locate = [places = std::move(places)](const ptx::Statement& statement) {
        return statement.location == kNone ? Span() : places[statement.location];
    };
    options.span = kernelSpan();
}

} // namespace warplens::compile
