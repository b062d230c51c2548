#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warplens {

enum class Ink { Plain, Faint, Bold, Good, Warning, Bad };

/// What a report for people is written on. All that it is given is plain text.
class Page {
public:
    struct Cell {
        std::string text;
        Ink ink = Ink::Plain;
        bool isCode = false;
    };
    using Row = std::vector<Cell>;

    virtual ~Page() = default;

    void line(std::string_view text = {}, Ink ink = Ink::Plain) { addLine(text, ink); }
    /// Running text, behind a label.
    void paragraph(std::string_view text, const Cell& label = {"", Ink::Plain, false}) { addParagraph(text, label); }
    virtual void heading(std::string_view title) = 0;
    /// The first row holds the titles. `alignment` has an l or an r for each column.
    virtual void table(const std::vector<Row>& rows, std::string_view alignment) = 0;

    virtual const std::string& text() const = 0;

private:
    virtual void addLine(std::string_view text, Ink ink) = 0;
    virtual void addParagraph(std::string_view text, const Cell& label) = 0;
};

} // namespace warplens
