#include "gpu/emit/Transfers.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::matching {
namespace {

bool isCopy(const Transfer& transfer)
{
    return measuring::instructionOf(transfer, Space::Shared).isAsyncCopy();
}

/// The address, moved by some bytes, as a pointer.
PointerText pointerTo(const Expression& address, std::int64_t offset)
{
    if (address.address) {
        Address moved = *address.address;
        moved.offset += offset;
        return pointerText(moved);
    }
    const std::string start = sizeOf(address.type) == 8 ? "(char*)" : "sharedMemory + ";
    return {start + address.bound(Precedence::Unary) + (offset != 0 ? fmt::format(" + {}", offset) : "")};
}

std::string offsetArgument(const Part& part, std::string_view separator)
{
    return part.offset == 0 ? "" : fmt::format("{}{}", separator, part.offset);
}

/// A value of `type` in memory is promoted to int as C++ reads it.
Expression promoted(std::string text, Type type)
{
    return {std::move(text), sizeOf(type) < 4 ? Type::S32 : type, Precedence::Unary};
}

} // namespace

Transfers::Transfers(const Program& program, const Analysis& analysis, const Usage& usage, Variables& variables,
                     Accessors& accessors)
    : m_program(program),
      m_usage(usage),
      m_variables(variables),
      m_accessors(accessors),
      m_siteSpaces(program.sites.size()),
      m_copiesAsynchronously(std::ranges::any_of(program.transfers, isCopy))
{
    for (const Access& access : analysis.accesses) {
        if (access.counts.requests == 0)
            continue;
        for (const int site : access.sites) {
            if (m_siteSpaces[site].value_or(access.space) != access.space)
                refuse(program.sites[site].span,
                       "no single instruction matches an access that reaches two kinds of memory");
            m_siteSpaces[site] = access.space;
        }
    }
}

void Transfers::write(int at, Statements& out)
{
    const Instruction& instruction = m_program.code[at];
    const Transfer& transfer = m_program.transfers[instruction.target];
    const Expression address = m_variables.read(instruction.in[0], instruction.type);
    const Space space = spaceOf(transfer, address);
    if (space == Space::Local) {
        writeLocal(transfer, address, out);
        return;
    }
    std::string arguments = pointerTo(address, transfer.offset).text;
    if (feedsCopy(at)) {
        m_copySource = m_variables.keep("auto*", arguments);
        return;
    }

    if (isCopy(transfer)) {
        arguments += ", " + m_copySource;
    } else if (isAtomic(transfer.operation)) {
        for (const Operand operand : std::span(instruction.in).subspan(1)) {
            if (!operand.isAbsent())
                arguments += ", " + wordsOf(std::array{Part{0, transfer.parts.front().type, operand}});
        }
    } else if (!isLoad(transfer.operation)) {
        arguments += ", " + wordsOf(transfer.parts);
    } else if (space == Space::Shared) {
        awaitCopies(out);
    }
    const std::string call =
        fmt::format("{}({})", m_accessors.functionFor(measuring::instructionOf(transfer, space)), arguments);
    if (isLoad(transfer.operation) || isAtomic(transfer.operation))
        unpack(call, transfer, out);
    else
        out.push_back({.text = call});
}

void Transfers::awaitCopies(Statements& out) const
{
    if (m_copiesAsynchronously)
        out.push_back({.text = R"(asm volatile("cp.async.wait_all;"))"});
}

Space Transfers::spaceOf(const Transfer& transfer, const Expression& address) const
{
    if (transfer.site == kNone)
        return Space::Local;
    if (address.address)
        return address.address->array.space;
    return m_siteSpaces[transfer.site].value_or(m_program.sites[transfer.site].space);
}

/// The Program has a cp.async as a global load and then a shared store.
bool Transfers::feedsCopy(int at) const
{
    if (!m_copiesAsynchronously)
        return false;
    const auto next = std::ranges::find(std::span(m_program.code).subspan(at + 1), Op::Access, &Instruction::op);
    return std::to_address(next) != std::to_address(m_program.code.end()) && isCopy(m_program.transfers[next->target]);
}

std::string Transfers::wordsOf(std::span<const Part> parts)
{
    std::string words = "Words()";
    for (const Part& part : parts) {
        const Expression value = m_variables.read(part.value, widened(part.type));
        const std::string type = sizeOf(part.type) < 4 ? fmt::format("<{}>", typeName(part.type)) : "";
        const Expression stored =
            sizeOf(value.type) == sizeOf(widened(part.type)) ? value : as(value, widened(part.type));
        words += fmt::format(".with{}({}{})", type, stored.text, offsetArgument(part, ", "));
    }
    return words;
}

void Transfers::unpack(const std::string& words, const Transfer& transfer, Statements& out)
{
    std::vector<Part> wanted;
    std::ranges::copy_if(transfer.parts, std::back_inserter(wanted), [&](const Part& part) {
        return part.value.isRegister() && m_usage.of(part.value.asRegister()).reads > 0;
    });
    if (wanted.empty()) {
        out.push_back({.text = words});
        return;
    }
    const std::string from = wanted.size() == 1 ? words : m_variables.keep("Words", words);
    for (const Part& part : wanted) {
        const std::string text = fmt::format("{}.get<{}>({})", from, typeName(part.type), offsetArgument(part, ""));
        m_variables.write(part.value.asRegister(), part.type, promoted(text, part.type), wanted.size() > 1);
    }
}

/// A thread's own array is plain C++, since it makes no request that WarpLens counts.
void Transfers::writeLocal(const Transfer& transfer, const Expression& address, Statements& out)
{
    for (const Part& part : transfer.parts) {
        const PointerText pointer = pointerTo(address, transfer.offset + part.offset);
        const bool isPlain = pointer.isElement && address.address->array.scalar == part.type;
        const std::string element =
            isPlain ? pointer.text.substr(1) : fmt::format("*({}*)({})", typeName(part.type), pointer.text);
        if (!isLoad(transfer.operation)) {
            const Type type = widened(part.type);
            out.push_back({.text = element + " = " + assignable(m_variables.read(part.value, type), type).text});
        } else if (part.value.isRegister() && m_usage.of(part.value.asRegister()).reads > 0) {
            m_variables.write(part.value.asRegister(), part.type, promoted(element, part.type), false);
        }
    }
}

} // namespace warplens::matching
