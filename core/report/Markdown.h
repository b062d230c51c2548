#pragma once

#include "core/analysis/Analysis.h"
#include "core/report/Page.h"

namespace warplens {

/// Builds the Markdown of GitHub and Discourse. Nothing that it is given can become markup.
class Markdown : public Page {
public:
    void heading(std::string_view title) override;
    void table(const std::vector<Row>& rows, std::string_view alignment) override;
    void code(std::string_view text);

    const std::string& text() const override { return m_text; }

private:
    void addLine(std::string_view text, Ink ink) override;
    void addParagraph(std::string_view text, const Cell& label) override;
    void addBlock(const std::string& block);

    std::string m_text;
};

/// "PAD = 1, n = 4096"; empty if the text has no parameters.
std::string parametersText(const Kernel& kernel);

/// The whole report on an analysis. A short text comes with it, so that a reader can open it in turn.
std::string markdownSummary(const Kernel& kernel, const Analysis& analysis);

} // namespace warplens
