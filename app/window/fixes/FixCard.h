#pragma once

#include "core/analysis/Explanation.h"
#include "core/fixes/LayoutText.h"

#include <QWidget>

namespace warplens::ui {

/// One change on offer. While the pointer or the keyboard is on it, it asks to be previewed.
class FixCard : public QWidget {
    Q_OBJECT

public:
    struct Content {
        QString title;
        Badge figures;
        QString code;     ///< In the font of the editor.
        QString sentence; ///< Stands in for code.
        QString price;
        QString toolTip;
        std::optional<fixes::LayoutText> copyable;
        bool canApply = false;
    };

    explicit FixCard(Content content);

    const Content& content() const { return m_content; }

signals:
    void entered();
    void left();
    void applied();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeCopyButton();
    void setActive(bool isActive);

    Content m_content;
    bool m_isActive = false;
};

} // namespace warplens::ui
