#pragma once

#include "core/base/Diagnostic.h"
#include "core/report/Page.h"

namespace warplens {

/// The ink for a cost of this severity.
Ink inkFor(float severity);

/// Builds plain text for a terminal. Control characters in what it is given become spaces.
class Terminal : public Page {
public:
    explicit Terminal(bool usesColour = false) : m_usesColour(usesColour) {}

    void heading(std::string_view title) override;
    void table(const std::vector<Row>& rows, std::string_view alignment) override;
    /// "file:line:column: message", with the line and a caret.
    void diagnostic(std::string_view file, std::string_view text, const Diagnostic& diagnostic);

    const std::string& text() const override { return m_text; }

private:
    void addLine(std::string_view text, Ink ink) override;
    void addParagraph(std::string_view text, const Cell& label) override;
    void write(std::string_view text, Ink ink = Ink::Plain);

    bool m_usesColour;
    std::string m_text;
};

/// At most `characters` long, with an ellipsis where it was cut.
std::string shortened(std::string_view text, int characters);

} // namespace warplens
