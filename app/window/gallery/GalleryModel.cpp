#include "app/window/gallery/GalleryModel.h"

#include "app/window/lessons/LessonFile.h"
#include "app/window/model/Examples.h"
#include "app/window/model/Text.h"
#include "core/load/Load.h"

namespace warplens::ui {
namespace {

/// The comment under the heading.
QString summaryOf(const Example& example)
{
    QStringList lines;
    for (const QString& line : example.text.split('\n').mid(1)) {
        if (!line.startsWith("// "))
            break;
        lines << line.mid(3);
    }
    return lines.join(' ');
}

QString wordsOf(const lessons::Lesson& lesson)
{
    std::string words;
    for (const lessons::Step& step : lesson.steps) {
        words += step.title + ' ' + step.code;
        for (const lessons::Prose* prose : {&step.text, &step.conclusion}) {
            for (const lessons::Paragraph& paragraph : *prose)
                words += plainText(paragraph) + ' ';
        }
    }
    return qt(words);
}

Expected<Result> lookAt(const Exhibit& exhibit, const std::stop_token& stop)
{
    return catchRefusal([&] {
        const auto kernel = std::make_shared<const Kernel>(orRefuse(loadKernel({.text = exhibit.code.toStdString()})));
        const auto analysis = std::make_shared<const Analysis>(orRefuse(analyze(*kernel, {.stop = stop})));
        Focus focus;
        if (const int access = exhibit.shown ? findAccess(kernel->program, *analysis, *exhibit.shown) : kNone;
            access != kNone)
            focus.access = keyOf(kernel->program, analysis->accesses[access]);
        return orRefuse(makeResult(kernel, analysis, focus, false, nullptr, stop));
    });
}

} // namespace

std::vector<Exhibit> exampleExhibits()
{
    std::vector<Exhibit> exhibits;
    for (const Example& example : allExamples())
        exhibits.push_back({example.topic, example.title, summaryOf(example), example.text, example.text});
    return exhibits;
}

std::vector<Exhibit> lessonExhibits()
{
    std::vector<Exhibit> exhibits;
    for (const QString& path : builtInLessons()) {
        const LessonFile file = readLessonFile(path).value();
        const lessons::Lesson& lesson = file.lesson;
        exhibits.push_back({QString("Lesson %1").arg(exhibits.size() + 1), qt(lesson.title),
                            qt(plainText(lesson.summary)), qt(lesson.steps.front().code), wordsOf(lesson), path,
                            lesson.steps.front().shown, isFinished(file)});
    }
    return exhibits;
}

void GalleryModel::setExhibits(std::vector<Exhibit> exhibits)
{
    beginResetModel();
    m_exhibits = std::move(exhibits);
    findRows();
    endResetModel();
    analyseAll();
}

void GalleryModel::search(const QString& words)
{
    beginResetModel();
    m_words = words.simplified().split(' ', Qt::SkipEmptyParts);
    findRows();
    endResetModel();
}

int GalleryModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant GalleryModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    switch (role) {
    case Qt::DisplayRole: return at(index.row()).title;
    case Qt::AccessibleDescriptionRole: return at(index.row()).summary;
    case Qt::ToolTipRole: return plainToolTip(at(index.row()).summary);
    default: return {};
    }
}

void GalleryModel::findRows()
{
    const auto matches = [this](const QString& text) {
        return std::ranges::all_of(m_words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    const auto headingOf = [this](std::size_t index) {
        return m_exhibits[index].topic + ' ' + m_exhibits[index].title;
    };
    m_rows.clear();
    for (std::size_t index = 0; index < m_exhibits.size(); ++index) {
        if (matches(headingOf(index) + ' ' + m_exhibits[index].summary + ' ' + m_exhibits[index].searched))
            m_rows.push_back(index);
    }
    std::ranges::stable_partition(m_rows, matches, headingOf);
}

void GalleryModel::analyseAll()
{
    m_job.start([this, exhibits = m_exhibits](const Job::Context& context) {
        for (std::size_t number = 0; number < exhibits.size() && !context.stop.stop_requested(); ++number) {
            Expected<Result> result = lookAt(exhibits[number], context.stop);
            if (!result)
                continue;
            context.post([this, number, shared = std::make_shared<const Result>(std::move(*result))] {
                m_exhibits[number].result = shared;
                if (const auto row = std::ranges::find(m_rows, number); row != m_rows.end()) {
                    const QModelIndex changed = index(static_cast<int>(row - m_rows.begin()));
                    emit dataChanged(changed, changed);
                }
            });
        }
    });
}

} // namespace warplens::ui
