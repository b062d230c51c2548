#pragma once

#include <QWidget>

#include <functional>

namespace warplens::ui {

/// A sentence about the result, with what one click can do about it.
struct Notice {
    enum class Tone { Info, Warning, Error };

    struct Offer {
        QString text;
        std::function<void()> take;
    };

    Tone tone = Tone::Info;
    QString text;
    std::vector<Offer> offers;
};

/// Notices as tinted strips. It hides itself while there are none.
class NoticeList : public QWidget {
    Q_OBJECT

public:
    explicit NoticeList(const QString& name, QWidget* parent = nullptr);

    void setNotices(std::vector<Notice> notices);
    const std::vector<Notice>& notices() const { return m_notices; }

private:
    std::vector<Notice> m_notices;
};

} // namespace warplens::ui
