#pragma once

#include <QAbstractButton>

namespace warplens::ui {

/// A wrapped sentence behind a small sign. It reacts to the pointer only if it is given something to do.
class Remark : public QAbstractButton {
    Q_OBJECT

public:
    enum class Sign { Good, Info, Warning, Error };

    Remark(Sign sign, const QString& sentence, std::function<void()> onClick = {});

    void say(Sign sign, const QString& sentence, std::function<void()> onClick = {});
    const QString& sentence() const { return m_sentence; }
    QSize sizeHint() const override { return {100, heightForWidth(width())}; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Sign m_sign = Sign::Info;
    QString m_sentence;
    std::function<void()> m_onClick;
};

} // namespace warplens::ui
