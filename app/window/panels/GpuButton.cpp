#include "app/window/panels/GpuButton.h"

#include "app/window/model/Text.h"
#include "app/window/widgets/Controls.h"

#include <QLineEdit>
#include <QMenu>
#include <QWidgetAction>

namespace warplens::ui {
namespace {

QString squeezed(const QString& name)
{
    return name.toLower().remove(' ');
}

QStringList namesOf(const Gpu& gpu)
{
    QStringList names{qt(gpu.id), qt(gpu.family)};
    for (const std::string_view product : gpu.products)
        names.append(qt(product));
    return names;
}

} // namespace

GpuButton::GpuButton(QWidget* parent) : QPushButton(parent)
{
    setName(this, "GPU");
    setFocusPolicy(Qt::TabFocus);
    setFixedWidth(200);
    setMenu(new QMenu(this));
    menu()->setToolTipsVisible(true);
    connect(menu(), &QMenu::aboutToShow, this, [this] {
        if (m_search == nullptr)
            fillMenu();
        m_search->clear();
        filter({});
        m_search->setFocus();
    });
}

void GpuButton::showGpu(const Gpu& gpu)
{
    if (std::exchange(m_gpu, &gpu) == &gpu)
        return;
    setText(fontMetrics().elidedText(qt(gpu.title()), Qt::ElideRight, width() - 34));
    setToolTip(plainToolTip(namesOf(gpu).join(", ")));
}

void GpuButton::fillMenu()
{
    m_search = new QLineEdit;
    setName(m_search, "Find a GPU");
    m_search->setPlaceholderText("Find a product, such as RTX 4090");
    auto* holder = new QWidget;
    holder->setLayout(row({m_search}));
    holder->layout()->setContentsMargins(6, 6, 6, 4);
    auto* searchAction = new QWidgetAction(menu());
    searchAction->setDefaultWidget(holder);
    menu()->addAction(searchAction);

    for (const Gpu& gpu : allGpus()) {
        QAction* choice =
            m_choices.emplace_back(menu()->addAction(QString(), this, [this, &gpu] { emit chosen(gpu); }));
        choice->setCheckable(true);
        choice->setToolTip(plainToolTip(namesOf(gpu).join(", ")));
    }
    connect(m_search, &QLineEdit::textEdited, this, &GpuButton::filter);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        const auto first = std::ranges::find_if(m_choices, &QAction::isVisible);
        menu()->close();
        if (first != m_choices.end() && !m_search->text().isEmpty())
            (*first)->trigger();
    });
}

void GpuButton::filter(const QString& wanted)
{
    const Gpu* exact = wanted.isEmpty() ? nullptr : findGpu(wanted.toStdString());
    for (int index = 0; index < m_choices.size(); ++index) {
        const Gpu& gpu = allGpus()[index];
        const QStringList names = namesOf(gpu);
        const auto match =
            std::ranges::find_if(names, [&](const QString& name) { return squeezed(name).contains(squeezed(wanted)); });
        const bool isFamily = exact != nullptr && squeezed(qt(gpu.family)) == squeezed(wanted);
        QString title = qt(gpu.title());
        if (match != names.end() && match != names.begin() && !title.contains(*match))
            title += ", " + *match;
        m_choices[index]->setText(title + '\t' + qt(gpu.id));
        m_choices[index]->setChecked(&gpu == m_gpu);
        m_choices[index]->setVisible(exact != nullptr ? exact == &gpu || isFamily : match != names.end());
    }
}

} // namespace warplens::ui
