#include "app/window/panels/AccessDelegate.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QLineEdit>

namespace warplens::ui {

AccessDelegate::AccessDelegate(Session& session, const AccessModel& model, QObject* parent)
    : QStyledItemDelegate(parent), m_session(session), m_model(model)
{
    connect(this, &QAbstractItemDelegate::closeEditor, this, [this](QWidget*, EndEditHint hint) {
        if (hint == RevertModelCache)
            m_session.document().cancelGesture();
    });
}

void AccessDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Result& result = m_model.result();
    const int access = m_model.accessAt(index.row());
    const bool isMarked =
        std::ranges::contains(m_session.selection().mark().lines, m_model.siteAt(index.row()).span.line);
    painter->save();
    painter->fillRect(option.rect, access == result.scene.accessIndex ? theme().selection
                                   : isMarked                         ? theme().emptyCell
                                                                      : theme().page);
    painter->setOpacity(m_session.error() ? 0.45 : 1);
    QRect rect = option.rect.adjusted(6, 0, -6, 0);
    if (index.column() == AccessModel::Cost) {
        const Badge badge = result.badge(access);
        const int width = std::min(rect.width(), std::max(kNarrowestCostPill, pillWidth(badge)));
        drawPill(*painter, {rect.right() - width + 1, rect.center().y() - kPillHeight / 2 + 1, width, kPillHeight},
                 badge);
        if (const Overlay* overlay = m_session.overlay())
            drawNote(*painter, rect.adjusted(-6, 0, -width - 6, 0), overlay->noteOnAccess(result, access));
    } else {
        drawLine(*painter, rect, index.data().toString(),
                 index.column() == AccessModel::Name ? option.font : codeFont(), theme().text);
    }
    painter->restore();
}

QWidget* AccessDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const
{
    if (!m_session.isCurrent())
        return nullptr;
    Document& document = m_session.document();
    const int line = m_model.siteAt(index.row()).span.line;
    const Span formula = m_model.siteAt(index.row()).formula;
    auto* field = new QLineEdit(index.data().toString(), parent);
    setName(field, "Formula");
    field->setFont(codeFont());
    if (const QString text = field->text(); text.startsWith('[') && text.endsWith(']'))
        QMetaObject::invokeMethod(
            field, [field, text] { field->setSelection(1, static_cast<int>(text.size()) - 2); }, Qt::QueuedConnection);

    document.beginGesture();
    m_isEditing = true;
    const auto expected = std::make_shared<std::string>(document.text());
    connect(field, &QLineEdit::textEdited, &document,
            [&document, &selection = m_session.selection(), line, formula, expected,
             original = document.text()](const QString& text) {
                if (document.text() != *expected) // Something else has edited it since.
                    return;
                selection.expectEditOn(line);
                document.replaceText(applyEdits(original, {{formula.begin, formula.end, text.toStdString()}}));
                *expected = document.text();
            });
    return field;
}

void AccessDelegate::destroyEditor(QWidget* editor, const QModelIndex& index) const
{
    m_session.document().endGesture();
    m_isEditing = false;
    QStyledItemDelegate::destroyEditor(editor, index);
}

} // namespace warplens::ui
