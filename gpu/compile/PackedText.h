#pragma once

#include "core/base/Span.h"

#include <map>
#include <string>
#include <vector>

namespace warplens::compile {

/// Blanked code as NVRTC gets it: without its empty lines, so that it stays the same, and need not be compiled again,
/// while settings, comments and host code come and go.
class PackedText {
public:
    /// Each insertion, by its offset, gets a line of its own; the code after it keeps its columns.
    PackedText(std::string_view original, std::string_view blanked,
               const std::multimap<std::size_t, std::string>& insertions);

    const std::string& text() const { return m_text; }
    /// Where a line and a column in bytes, both from 1, lie in the original; invalid if there is no such line.
    Span originalOf(int line, int column) const;
    bool isInserted(int line) const { return line < 1 || line > std::ssize(m_lines) || m_lines[line - 1].isInserted; }

private:
    struct Line {
        std::size_t start = 0; ///< Of the original line.
        std::size_t end = 0;
        int number = 0;
        bool isInserted = false;
    };

    void add(std::size_t indent, std::string_view code, const Line& line);

    std::string_view m_original;
    std::string m_text;
    std::vector<Line> m_lines;
};

} // namespace warplens::compile
