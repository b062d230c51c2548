#include "app/window/builder/PatternBuilder.h"

#include "app/window/MainWindow.h"
#include "app/window/model/Text.h"
#include "app/window/panels/AccessesPanel.h"
#include "app/window/panels/LaunchLimits.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/FlowLayout.h"
#include "app/window/widgets/PanelColumn.h"
#include "app/window/widgets/ValueSlider.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace warplens::ui {
namespace {

QComboBox* comboBox(const QString& name, std::initializer_list<std::pair<QString, QVariant>> items)
{
    auto* box = new QComboBox;
    setName(box, name);
    for (const auto& [text, value] : items)
        box->addItem(text, value);
    return box;
}

} // namespace

PatternBuilder::PatternBuilder(Session& session, QWidget* parent)
    : Section("New access", parent),
      m_session(session),
      m_type(comboBox("Element type", {{"char", 1},
                                       {"half", 2},
                                       {"int", 4},
                                       {"float", 4},
                                       {"double", 8},
                                       {"float2", 8},
                                       {"float3", 12},
                                       {"float4", 16}})),
      m_lanes(comboBox("Active lanes", {{"all lanes", ""},
                                        {"first half", "lane < warpSize / 2"},
                                        {"even lanes", "lane % 2 == 0"},
                                        {"every fourth", "lane % 4 == 0"},
                                        {"lane 0 alone", "lane == 0"}})),
      m_amountName(plainLabel()),
      m_amount(new ValueSlider("Amount")),
      m_formula(new QLineEdit(qt(Pattern().formula)))
{
    setHint("the grids follow each click");
    addHeadingWidget(pushButton("Cancel", [this] { finish(false); }));
    QPushButton* done = pushButton("Done", [this] { finish(true); });
    done->setDefault(true);
    addHeadingWidget(done);

    QHBoxLayout* what = row({}, 2);
    m_space = addChoices(*what, {"Shared", "Global"});
    what->addSpacing(12);
    m_operation = addChoices(*what, {"Load", "Store"});
    what->addStretch();
    auto* shapes = new FlowLayout(3);
    m_shape = addChoices(*shapes, {"Consecutive", "Stride", "Offset", "Row", "Column", "Broadcast", "Formula"});
    m_type->setCurrentText("float");
    m_amountName->setFont(codeFont());
    setName(m_formula, "Index formula");
    m_formula->setFont(codeFont());

    body().setSpacing(9);
    body().addLayout(what);
    body().addLayout(row({mutedLabel("of"), m_type, mutedLabel("by"), m_lanes, nullptr}, 8));
    body().addLayout(shapes);
    body().addLayout(row({m_amountName, m_amount, m_formula}, 12));
    body().addStretch(1);

    const auto rewrite = [this] { write(false); };
    connect(m_space, &QButtonGroup::idClicked, this, rewrite);
    connect(m_operation, &QButtonGroup::idClicked, this, rewrite);
    connect(m_shape, &QButtonGroup::idClicked, this, [this] { write(true); });
    connect(m_type, &QComboBox::activated, this, rewrite);
    connect(m_lanes, &QComboBox::activated, this, rewrite);
    connect(m_amount, &ValueSlider::edited, this, rewrite);
    connect(m_formula, &QLineEdit::textEdited, this, rewrite);
    connect(&session.document(), &Document::textChanged, this, [this] {
        if (!m_isWriting)
            finish(true);
    });
}

void PatternBuilder::start()
{
    if (m_original)
        return;
    m_original = m_session.document().text();
    const std::int64_t limit = requestedLaunch(m_session.settings()).gpu->maxSharedBytes;
    const std::int64_t taken = m_session.result() ? m_session.result()->analysis().sharedBytes : 0;
    m_freeSharedBytes = std::min<std::int64_t>(limit, kMaxStaticSharedBytes) - taken - 16;
    m_session.document().beginGesture();
    write(true);
}

void PatternBuilder::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return)
        finish(event->key() == Qt::Key_Return);
    else
        Section::keyPressEvent(event);
}

QButtonGroup* PatternBuilder::addChoices(QLayout& layout, const QStringList& texts)
{
    auto* group = new QButtonGroup(this);
    for (int id = 0; id < texts.size(); ++id) {
        QPushButton* button = pushButton(texts[id], {});
        button->setCheckable(true);
        button->setChecked(id == 0);
        group->addButton(button, id);
        layout.addWidget(button);
    }
    return group;
}

Pattern PatternBuilder::pattern() const
{
    return {.space = m_space->checkedId() == 0 ? Space::Shared : Space::Global,
            .isStore = m_operation->checkedId() == 1,
            .type = m_type->currentText().toStdString(),
            .typeBytes = m_type->currentData().toInt(),
            .shape = static_cast<Pattern::Shape>(m_shape->checkedId()),
            .formula = m_formula->text().toStdString(),
            .condition = m_lanes->currentData().toString().toStdString()};
}

void PatternBuilder::write(bool resetsAmount)
{
    if (!m_original)
        return;
    const Launch launch = fitted(requestedLaunch(m_session.settings()));
    Pattern chosen = pattern();
    const Amount amount = amountOf(chosen, launch, m_freeSharedBytes);
    chosen.amount =
        std::clamp(resetsAmount ? amount.usual : static_cast<int>(m_amount->value()), amount.low, amount.high);
    m_amount->showValue(chosen.amount, amount.low, amount.high);
    m_amountName->setText(qt(amount.name));
    m_amountName->setVisible(!amount.name.empty());
    m_amount->setVisible(!amount.name.empty());
    m_formula->setVisible(chosen.shape == Pattern::Shape::Formula);

    const WrittenPattern written = withPattern(*m_original, chosen, launch, amount);
    m_isWriting = true;
    m_session.document().replaceText(written.text);
    m_isWriting = false;
    m_session.selection().chooseLine(written.line);
}

void PatternBuilder::finish(bool keepsText)
{
    if (!std::exchange(m_original, std::nullopt))
        return;
    if (keepsText)
        m_session.document().endGesture();
    else
        m_session.document().cancelGesture();
    emit finished();
}

void addPatternBuilder(MainWindow& window)
{
    const auto open = [&window] {
        auto* builder = window.findChild<PatternBuilder*>();
        if (builder == nullptr) {
            builder = new PatternBuilder(window.session());
            window.leftColumn().addCover(builder);
            QObject::connect(builder, &PatternBuilder::finished, builder, &QWidget::hide);
        }
        builder->show();
        builder->setFocus();
        builder->start();
    };
    QObject::connect(&window.accesses(), &AccessesPanel::addRequested, &window, open);
    window.menu(MainWindow::Menu::Edit).addAction("&Add an Access…", QKeySequence("Ctrl+I"), &window, open);
}

} // namespace warplens::ui
