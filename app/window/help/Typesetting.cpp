#include "app/window/help/Typesetting.h"

#include "app/window/help/Manual.h"
#include "app/window/theme/Theme.h"

#include <QTextBlock>
#include <QTextTable>

namespace warplens::ui {
namespace {

constexpr int kBodyPixels = 14;

bool isCode(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
}

void spaceBlock(const QTextBlock& block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isTight = cursor.currentTable() != nullptr || isCode(block);
    format.setTopMargin(format.headingLevel() > 1 ? 22 : isCode(block) && !isCode(block.previous()) ? 8 : 0);
    format.setBottomMargin(isCode(block) && !isCode(block.next()) ? 12
                           : isTight                              ? 0
                           : block.textList() != nullptr          ? 4
                                                                  : 10);
    format.setLineHeight(isTight ? 100 : 118, QTextBlockFormat::ProportionalHeight);
    if (isCode(block)) {
        format.setBackground(theme().bar);
        format.setNonBreakableLines(false);
    }
    cursor.setBlockFormat(format);
}

QTextCharFormat restyled(QTextCharFormat format, const QTextBlock& block)
{
    const int level = block.blockFormat().headingLevel();
    const int pixels = level == 0 ? kBodyPixels : std::max(28 - 5 * level, kBodyPixels);
    const bool isFixed = isCode(block) || format.hasProperty(QTextFormat::FontFamilies) || format.fontFixedPitch();
    QFont font = isFixed ? codeFont(pixels - 1)
                         : textFont(pixels, format.fontWeight() > QFont::Normal ? QFont::DemiBold : QFont::Normal);
    font.setItalic(format.fontItalic());
    format.clearProperty(QTextFormat::FontSizeAdjustment);
    format.clearProperty(QTextFormat::FontPointSize);
    format.setFont(font);
    if (format.isAnchor())
        format.setForeground(theme().accent);
    if (level > 0) {
        format.setAnchor(true);
        format.setAnchorNames({anchorOf(block.text())});
    }
    return format;
}

void styleText(const QTextBlock& block)
{
    QTextCursor cursor(block);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(restyled(range.format, block));
    }
}

void styleTable(QTextTable& table)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(8);
    format.setBottomMargin(4);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setBottomBorder(1);
            look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBottomBorderBrush(theme().border);
            if (row == 0)
                look.setBackground(theme().bar);
            cell.setFormat(look);
        }
    }
}

} // namespace

void typeset(QTextDocument& document, const QString& markdown)
{
    document.setUndoRedoEnabled(false);
    document.setDefaultFont(textFont(kBodyPixels));
    document.setMarkdown(markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    document.setDocumentMargin(22);
    document.setIndentWidth(22);
    QTextCursor edit(&document);
    edit.beginEditBlock();
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        spaceBlock(block);
        styleText(block);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table);
    }
    edit.endEditBlock();
}

} // namespace warplens::ui
