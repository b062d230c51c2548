#include "gpu/emit/Indices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace warplens::matching {
namespace {

bool mentions(std::string_view code, std::string_view name)
{
    const auto isInName = [&](std::size_t at) {
        return at < code.size() && (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
    };
    for (std::size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
        if (!isInName(at - 1) && !isInName(at + name.size()))
            return true;
    }
    return false;
}

} // namespace

Indices::Indices(const Kernel& kernel, Names& names) : m_isOneRow(kernel.launch.block.rank() == 1)
{
    const auto add = [&](std::string_view name, std::string text, Precedence precedence = Precedence::Primary) {
        // A name that the user declares stays theirs.
        const bool isFree = !std::ranges::contains(kernel.program.registerNames, name);
        m_indices.push_back({.text = std::move(text),
                             .type = Type::U32,
                             .precedence = precedence,
                             .isSmall = true,
                             .signedName = isFree ? names.claim(name) : ""});
    };
    const Dim3 block = kernel.launch.block;
    for (const char axis : {'x', 'y', 'z'})
        add(fmt::format("t{}", axis), fmt::format("threadIdx.{}", axis));
    const std::string row = block.rank() < 3 ? "threadIdx.y" : fmt::format("(threadIdx.z * {} + threadIdx.y)", block.y);
    add("tid", fmt::format("{} * {} + threadIdx.x", row, block.x), Precedence::Sum);
    for (const char axis : {'x', 'y', 'z'})
        add(fmt::format("b{}", axis), fmt::format("blockIdx.{}", axis));
}

Expression Indices::of(const Instruction& instruction) const
{
    if (instruction.op == Op::BlockIndex)
        return m_indices[kFirstOfBlock + instruction.target];
    if (instruction.target != kFlat)
        return m_indices[instruction.target];
    const Expression& flat = m_indices[m_isOneRow ? 0 : kFlat];
    return m_isOneRow || flat.signedName.empty() ? flat : as(flat, Type::S32);
}

std::string Indices::declarationsFor(std::string_view code) const
{
    std::string declarations;
    for (const Expression& index : m_indices) {
        if (!index.signedName.empty() && mentions(code, index.signedName))
            declarations += fmt::format("    [[maybe_unused]] const int {} = {};\n", index.signedName, index.text);
    }
    return declarations;
}

} // namespace warplens::matching
