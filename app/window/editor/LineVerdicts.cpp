#include "app/window/editor/LineVerdicts.h"

#include "app/window/theme/Painting.h"

namespace warplens::ui {
namespace {

/// Measuring thousands of pills would take longer than a frame, and they seldom differ.
constexpr int kMeasuredPills = 64;

struct Tie : QTextBlockUserData {
    int generation = 0;
    int access = kNone;
};

} // namespace

void LineVerdicts::attach(std::shared_ptr<const Result> result, const QTextDocument& document)
{
    m_result = std::move(result);
    ++m_generation;
    m_selected = {};
    m_pillWidth = m_result ? m_pillWidth : 0;
    if (!m_result || !m_result->scene.hasAccess())
        return;
    m_selected = QTextCursor(document.findBlockByNumber(m_result->scene.site().span.line - 1));

    const std::vector<Access>& accesses = m_result->analysis().accesses;
    const auto rank = [&](int access) {
        return std::pair(costRank(accesses[access]), accesses[access].space != Space::Global);
    };
    QTextBlock block = document.begin();
    for (int index = 0, line = 1; index < std::ssize(accesses); ++index) {
        const int before = std::exchange(line, m_result->site(index).span.line);
        if (line != before)
            block = line == before + 1 && block.isValid() ? block.next() : document.findBlockByNumber(line - 1);
        if (const int other = accessOn(block); !block.isValid() || (other != kNone && rank(other) >= rank(index)))
            continue;
        if (block.userData() == nullptr)
            block.setUserData(new Tie);
        auto* tie = static_cast<Tie*>(block.userData());
        tie->generation = m_generation;
        tie->access = index;
        if (index < kMeasuredPills)
            m_pillWidth = std::max(m_pillWidth, ui::pillWidth(m_result->badge(index)));
    }
}

int LineVerdicts::accessOn(const QTextBlock& block) const
{
    const auto* tie = static_cast<const Tie*>(block.userData());
    return tie != nullptr && tie->generation == m_generation ? tie->access : kNone;
}

} // namespace warplens::ui
