#include "app/window/lessons/ProseLabel.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QEvent>

namespace warplens::ui {
namespace {

QString htmlOf(const lessons::Run& run, int pixels)
{
    QString text = qt(run.text).toHtmlEscaped();
    switch (run.style) {
    case lessons::Run::Style::Strong: return "<span style='font-weight:600'>" + text + "</span>";
    case lessons::Run::Style::Code:
        return QString("<span style=\"font-family:'%1'; font-size:%2px; color:%3\">%4</span>")
            .arg(codeFont().families().join("','"), QString::number(pixels - 1), theme().builtIn.name(), text);
    case lessons::Run::Style::Plain: break;
    }
    return text;
}

} // namespace

ProseLabel::ProseLabel(const QString& name, int pixels, QFont::Weight weight)
{
    setObjectName(name);
    setFont(textFont(pixels, weight));
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setMinimumWidth(40);
}

void ProseLabel::setProse(lessons::Prose prose)
{
    std::erase_if(prose, [](const lessons::Paragraph& paragraph) { return plainText(paragraph).empty(); });
    m_prose = std::move(prose);
    showProse();
    setVisible(!m_prose.empty());
}

void ProseLabel::setPlain(const QString& text, lessons::Run::Style style)
{
    setProse({{{text.toStdString(), style}}});
}

void ProseLabel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showProse();
    QLabel::changeEvent(event);
}

void ProseLabel::showProse()
{
    QString html;
    for (const lessons::Paragraph& paragraph : m_prose) {
        html += QString("<p style='margin:%1px 0 0 0; line-height:115%'>").arg(html.isEmpty() ? 0 : 9);
        for (const lessons::Run& run : paragraph)
            html += htmlOf(run, font().pixelSize());
        html += "</p>";
    }
    setText(html);
}

} // namespace warplens::ui
