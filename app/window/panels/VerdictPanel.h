#pragma once

#include "app/window/model/Session.h"

#include <QWidget>

class QLabel;

namespace warplens::ui {

class NoticeList;
class Pill;

/// What the selected request costs and why, or else what is wrong with the text.
class VerdictPanel : public QWidget {
    Q_OBJECT

public:
    explicit VerdictPanel(Session& session, QWidget* parent = nullptr);

private:
    void showResult();
    void say(const Badge& badge, const QString& verdict, const QString& reason);
    void showBasis(const Scene* scene);

    Session& m_session;
    Pill* m_pill;
    QLabel* m_verdict;
    QLabel* m_basis;
    QLabel* m_reason;
    NoticeList* m_notices;
};

} // namespace warplens::ui
