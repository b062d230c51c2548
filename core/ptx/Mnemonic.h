#pragma once

#include "core/program/Instruction.h"
#include "core/source/Token.h"

#include <optional>
#include <string_view>
#include <vector>

namespace warplens::ptx {

/// The type that a suffix such as "u32" names, if a Program can compute with it. A predicate is a U32.
std::optional<Type> typeNamed(std::string_view suffix);
/// The bits that the type takes, for every type of PTX; 0 if the suffix names none.
int bitsOfType(std::string_view suffix);

/// An opcode and its suffixes: ld.shared.v4.f32.
class Mnemonic {
public:
    explicit Mnemonic(std::string_view text);

    std::string_view opcode() const { return m_opcode; }
    bool is(std::string_view opcode) const { return isSameWord(m_opcode, opcode); }
    bool isAnyOf(std::initializer_list<std::string_view> opcodes) const { return isOneOf(m_opcode, opcodes); }
    bool has(std::string_view suffix) const;
    bool hasAnyOf(std::initializer_list<std::string_view> suffixes) const;
    const std::vector<std::string_view>& suffixes() const { return m_suffixes; }

    /// The name of type suffix number `index`, or an empty string.
    std::string_view typeName(int index = 0) const;
    /// Of the first or the second.
    std::optional<Type> type(int index = 0) const { return m_types[index]; }
    /// Absent for a generic address.
    std::optional<Space> space() const;

private:
    std::string_view m_opcode;
    std::vector<std::string_view> m_suffixes;
    std::vector<std::string_view> m_typeNames;
    std::array<std::optional<Type>, 2> m_types;
};

} // namespace warplens::ptx
