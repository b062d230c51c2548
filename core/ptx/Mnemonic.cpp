#include "core/ptx/Mnemonic.h"

#include "core/source/NameTable.h"

#include <algorithm>

namespace warplens::ptx {

std::optional<Type> typeNamed(std::string_view suffix)
{
    static const NameTable<Type> kTypes{
        {"b8", Type::U8},     {"u8", Type::U8},   {"s8", Type::S8},   {"b16", Type::U16}, {"u16", Type::U16},
        {"s16", Type::S16},   {"b32", Type::U32}, {"u32", Type::U32}, {"s32", Type::S32}, {"b64", Type::U64},
        {"u64", Type::U64},   {"s64", Type::S64}, {"f16", Type::F16}, {"f32", Type::F32}, {"f64", Type::F64},
        {"bf16", Type::BF16}, {"pred", Type::U32}};
    const auto found = kTypes.find(suffix);
    return found == kTypes.end() ? std::nullopt : std::optional(found->second);
}

int bitsOfType(std::string_view suffix)
{
    static const NameTable<int> kOthers{
        {"b1", 1},      {"u2", 2},      {"s2", 2},       {"u4", 4},         {"s4", 4},      {"e2m1x2", 8},
        {"e4m3", 8},    {"e5m2", 8},    {"e4m3x2", 16},  {"e5m2x2", 16},    {"e2m3x2", 16}, {"e3m2x2", 16},
        {"e2m1x4", 16}, {"f16x2", 32},  {"ue8m0x2", 16}, {"bf16x2", 32},    {"u16x2", 32},  {"s16x2", 32},
        {"tf32", 32},   {"e4m3x4", 32}, {"e5m2x4", 32},  {"e2m3x4", 32},    {"e3m2x4", 32}, {"f32x2", 64},
        {"b128", 128},  {"texref", 64}, {"surfref", 64}, {"samplerref", 64}};
    if (const auto type = typeNamed(suffix))
        return 8 * sizeOf(*type);
    const auto found = kOthers.find(suffix);
    return found == kOthers.end() ? 0 : found->second;
}

Mnemonic::Mnemonic(std::string_view text) : m_opcode(text.substr(0, text.find('.')))
{
    for (std::size_t dot = m_opcode.size(); dot < text.size(); dot += m_suffixes.back().size() + 1) {
        m_suffixes.push_back(text.substr(dot + 1, text.find('.', dot + 1) - dot - 1));
        if (bitsOfType(m_suffixes.back()) != 0)
            m_typeNames.push_back(m_suffixes.back());
    }
    m_types = {typeNamed(typeName(0)), typeNamed(typeName(1))};
}

bool Mnemonic::has(std::string_view suffix) const
{
    return std::ranges::any_of(m_suffixes, [suffix](std::string_view own) { return isSameWord(own, suffix); });
}

bool Mnemonic::hasAnyOf(std::initializer_list<std::string_view> suffixes) const
{
    return std::ranges::any_of(suffixes, [this](std::string_view suffix) { return has(suffix); });
}

std::string_view Mnemonic::typeName(int index) const
{
    return index < std::ssize(m_typeNames) ? m_typeNames[index] : std::string_view();
}

std::optional<Space> Mnemonic::space() const
{
    if (hasAnyOf({"shared", "shared::cta", "shared::cluster"}))
        return Space::Shared;
    if (has("global"))
        return Space::Global;
    if (has("const"))
        return Space::Constant;
    return has("local") ? std::optional(Space::Local) : std::nullopt;
}

} // namespace warplens::ptx
