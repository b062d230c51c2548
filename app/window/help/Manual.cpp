#include "app/window/help/Manual.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace warplens::ui {
namespace {

/// Any other page follows these.
qsizetype rankOf(const ManualPage& page)
{
    static const QStringList order{"window.md",  "glossary.md",     "sketches.md",  "hardware.md", "findings.md",
                                   "fixes.md",   "kernels.md",      "measuring.md", "teaching.md", "exporting.md",
                                   "desktop.md", "command-line.md", "installing.md"};
    return order.contains(page.file) ? order.indexOf(page.file) : order.size();
}

std::vector<ManualPage> readPages()
{
    // The program does not carry the pictures, which show what is on the screen already.
    const QRegularExpression picture(R"(!\[[^\]]*\]\([^)]*\))");
    std::vector<ManualPage> pages;
    for (const QFileInfo& entry : QDir(":/manual").entryInfoList({"*.md"})) {
        QFile file(entry.filePath());
        const QString text =
            file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : QString();
        pages.push_back(
            {entry.fileName(), text.section('\n', 0, 0).section(' ', 1).remove('`'), QString(text).remove(picture)});
    }
    std::ranges::stable_sort(pages, {}, rankOf);
    return pages;
}

} // namespace

const std::vector<ManualPage>& manualPages()
{
    static const std::vector<ManualPage> pages = readPages();
    return pages;
}

QString anchorOf(const QString& heading)
{
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

} // namespace warplens::ui
