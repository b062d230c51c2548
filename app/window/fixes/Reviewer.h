#pragma once

#include "app/window/model/Session.h"
#include "core/fixes/Review.h"

namespace warplens::ui {

/// Keeps a review in step with the session's text, off the GUI thread.
class Reviewer : public QObject {
    Q_OBJECT

public:
    struct Outcome {
        std::shared_ptr<const Kernel> kernel;
        Analysis analysis;
        fixes::Review review;
    };

    Reviewer(Session& session, QObject* parent);

    /// The latest, which may be of an earlier text; null if there is none.
    const std::shared_ptr<const Outcome>& outcome() const { return m_outcome; }
    /// Whether the outcome is that of the text as it stands.
    bool isCurrent() const;

    /// Makes the edits as one undo step, if `original` is still the text.
    void apply(const Kernel& original, const fixes::Revision& revision);

signals:
    void outcomeChanged();
    void currencyChanged();
    void aboutToApply();

private:
    void follow();
    void start();

    Session& m_session;
    std::shared_ptr<const Kernel> m_wanted;
    std::shared_ptr<const Outcome> m_outcome;
    QTimer m_delay;
    Job m_job;
};

} // namespace warplens::ui
