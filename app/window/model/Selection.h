#pragma once

#include "app/window/model/Result.h"

#include <QObject>

#include <bitset>

namespace warplens::ui {

/// By flat index in the block.
using ThreadSet = std::bitset<1024>;

/// What the user points at. Every view marks its own part of it.
struct Mark {
    struct Bytes {
        int buffer = kNone;
        std::int64_t begin = 0;
        std::int64_t end = 0;

        bool overlap(int otherBuffer, std::int64_t offset, int width) const
        {
            return otherBuffer == buffer && offset < end && offset + width > begin;
        }
        bool operator==(const Bytes&) const = default;
    };

    ThreadSet threads;
    std::optional<int> bank;
    std::optional<Bytes> bytes; ///< An element or a sector.
    std::vector<int> lines;

    bool operator==(const Mark&) const = default;
};

/// The mark's own threads, and those that reach its bank or its bytes.
ThreadSet markedThreads(const Scene& scene, const Mark& mark);

/// The one selection that all views observe; no view knows another.
class Selection : public QObject {
    Q_OBJECT

public:
    const Focus& focus() const { return m_focus; }
    /// Shows the given request of an access, or its worst.
    void choose(const AccessKey& access, std::optional<Moment> moment = {});
    /// Prefers an access on this line of the newest text, even if that has yet to be analysed.
    void chooseLine(int line);
    /// The same for the edit that is about to be made, without a signal; 0 takes it back.
    void expectEditOn(int line) { m_focus.line = line; }
    /// With no moment, goes to the worst request and follows it through edits.
    void goTo(std::optional<Moment> moment);
    /// Records what the focus turned out to mean, without a signal.
    void settle(const Scene& scene);
    /// Ends playing, and forgets the marked lines, which an edit can move.
    void noteEdit();
    /// Forgets everything, without asking for a new result.
    void reset();

    /// What is hovered, or else what was clicked.
    const Mark& mark() const { return m_hovered ? *m_hovered : m_pinned; }
    const Mark& pinned() const { return m_pinned; }
    bool isHovering() const { return m_hovered.has_value(); }
    void hover(std::optional<Mark> mark);
    void pin(Mark mark);

    /// While a request is played: how many of its wavefronts or transactions have been served.
    std::optional<int> served() const { return m_served; }
    void setServed(std::optional<int> served);

signals:
    void focusChanged();
    /// The mark, or how much has been served.
    void markChanged();

private:
    Focus m_focus;
    std::optional<Mark> m_hovered;
    Mark m_pinned;
    std::optional<int> m_served;
};

} // namespace warplens::ui
