#include "core/ptx/Sites.h"

#include "core/base/Wording.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

constexpr std::size_t kMostLinesShown = 32;
constexpr std::size_t kLongestLine = 240;
constexpr int kMostArraysListed = 64;

std::string oneLine(std::string_view statement)
{
    std::string line;
    for (const char letter : statement.substr(0, kLongestLine)) {
        const bool isSpace = static_cast<unsigned char>(letter) <= ' ';
        if (!isSpace || !line.ends_with(' '))
            line += isSpace ? ' ' : letter;
    }
    return statement.size() > kLongestLine ? line + "…" : line;
}

} // namespace

Sites::Sites(const Module& module, const Symbols& symbols, Program& program)
    : m_module(module), m_symbols(symbols), m_program(program)
{
}

int Sites::siteOf(const Step& step, const Access& access)
{
    return siteIn(m_symbols.bufferOf(access.origin), step, access);
}

void Sites::listNotModelled(const Step& step, const Access& access)
{
    int listed = 0;
    if (access.origin == kNone && access.space == Space::Shared)
        for (int buffer = 0; buffer < std::ssize(m_program.buffers) && listed < kMostArraysListed; ++buffer)
            if (m_program.buffers[buffer].space == Space::Shared && siteIn(buffer, step, access) != kNone)
                ++listed;
    if (listed == 0)
        siteOf(step, access);
}

int Sites::siteIn(int buffer, const Step& step, const Access& access)
{
    const Transfer& transfer = access.transfer;
    const Span span = step.instruction.span;
    const auto [found, isNew] = m_numbers.try_emplace(
        {span.begin, *access.space, transfer.operation, transfer.width, buffer, access.notModelled},
        static_cast<int>(m_program.sites.size()));
    const int number = found->second;
    if (isNew) {
        m_program.sites.push_back({.span = span,
                                   .text = oneLine(step.statement->span.in(m_module.text)),
                                   .space = *access.space,
                                   .operation = transfer.operation,
                                   .width = transfer.width,
                                   .buffer = buffer,
                                   .notModelled = access.notModelled});
        m_shown.emplace_back();
    }
    if (m_program.sites[number].note.empty())
        m_program.sites[number].note = access.note;
    for (const Statement* statement : access.merged)
        addCode(number, *statement);
    addCode(number, *step.statement);
    return number;
}

void Sites::addCode(int site, const Statement& statement)
{
    std::vector<const Statement*>& shown = m_shown[site];
    if (shown.size() > kMostLinesShown || std::ranges::contains(shown, &statement))
        return;
    std::string& code = m_program.sites[site].code;
    code += shown.empty() ? "" : "\n";
    code += shown.size() < kMostLinesShown ? oneLine(statement.span.in(m_module.text)) : "…";
    shown.push_back(&statement);
}

} // namespace warplens::ptx
