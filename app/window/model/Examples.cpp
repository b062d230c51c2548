#include "app/window/model/Examples.h"

#include "app/window/model/TextFile.h"

#include <QDir>

namespace warplens::ui {
namespace {

std::vector<Example> readExamples()
{
    std::vector<Example> examples;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
        const QString text = readTextFile(file.filePath()).value().text;
        const QString heading = text.section('\n', 0, 0).section(' ', 1);
        examples.push_back(
            {file.completeBaseName().section('-', 1), heading.section(": ", 0, 0), heading.section(": ", 1), text});
    }
    return examples;
}

} // namespace

const std::vector<Example>& allExamples()
{
    static const std::vector<Example> examples = readExamples();
    return examples;
}

} // namespace warplens::ui
