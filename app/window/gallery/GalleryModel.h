#pragma once

#include "app/window/model/Job.h"
#include "app/window/model/Result.h"
#include "core/lessons/Figure.h"

#include <QAbstractListModel>

namespace warplens::ui {

/// An example or a lesson.
struct Exhibit {
    QString topic; ///< "Coalescing", "Lesson 3"
    QString title;
    QString summary;
    QString code;
    QString searched; ///< All that a search looks through.
    QString lessonPath;
    std::optional<lessons::AccessName> shown; ///< If absent, the access that most needs attention.
    bool isFinished = false;
    std::shared_ptr<const Result> result; ///< For its thumbnail; null until it has been analysed.
};

std::vector<Exhibit> exampleExhibits();
std::vector<Exhibit> lessonExhibits();

/// The exhibits that hold every word of a search, those with the words in their headings first. It analyses them all in
/// the background.
class GalleryModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setExhibits(std::vector<Exhibit> exhibits);
    void search(const QString& words);
    const Exhibit& at(int row) const { return m_exhibits[m_rows[row]]; }
    bool isIdle() const { return !m_job.isBusy(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    void findRows();
    void analyseAll();

    std::vector<Exhibit> m_exhibits;
    std::vector<std::size_t> m_rows;
    QStringList m_words;
    Job m_job;
};

} // namespace warplens::ui
