#pragma once

#include "core/base/Diagnostic.h"

#include <string>
#include <vector>

namespace warplens {

enum class Ink { Plain, Faint, Bold, Good, Warning, Bad };

/// The ink for a cost of this severity.
Ink inkFor(float severity);

/// Builds plain text for a terminal. Control characters in what it is given become spaces.
class Terminal {
public:
    struct Cell {
        std::string text;
        Ink ink = Ink::Plain;
    };
    using Row = std::vector<Cell>;

    explicit Terminal(bool usesColour = false) : m_usesColour(usesColour) {}

    void line(std::string_view text = {}, Ink ink = Ink::Plain);
    /// A blank line, then the title.
    void heading(std::string_view title);
    /// Wraps the text to the page's width, behind a label.
    void paragraph(std::string_view text, const Cell& label = {"", Ink::Plain});
    /// The first row holds the titles. `alignment` has an l or an r for each column.
    void table(const std::vector<Row>& rows, std::string_view alignment);
    /// "file:line:column: message", with the line and a caret.
    void diagnostic(std::string_view file, std::string_view text, const Diagnostic& diagnostic);

    const std::string& text() const { return m_text; }

private:
    void write(std::string_view text, Ink ink = Ink::Plain);

    bool m_usesColour;
    std::string m_text;
};

/// At most `characters` long, with an ellipsis where it was cut.
std::string shortened(std::string_view text, int characters);

} // namespace warplens
