#include "app/window/kernel/KernelPanel.h"

#include "app/window/fixes/SideWork.h"
#include "app/window/kernel/ArgumentForm.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"
#include "gpu/compile/FrontEnd.h"

#include <QComboBox>
#include <QLineEdit>

namespace warplens::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostKernelsListed = 500;

} // namespace

KernelPanel::KernelPanel(Session& session, QWidget* parent)
    : Section("Kernel", parent),
      m_session(session),
      m_written(pushButton("As written", [this] { chooseMode(Mode::Written); })),
      m_compiled(pushButton("Compiled", [this] { chooseMode(Mode::Compiled); })),
      m_fold(linkButton("Arguments",
                        [this] {
                            m_showsForm = !m_showsForm.value_or(false);
                            showState();
                        })),
      m_list(new QComboBox),
      m_form(new ArgumentForm(session))
{
    m_written->setToolTip("Each access in the text is one instruction. It is instant, and needs no compiler.");
    m_compiled->setToolTip("What the compiler makes of the kernel, which is what a profiler counts.");
    for (QPushButton* button : {m_written, m_compiled}) {
        button->setCheckable(true);
        addHeadingWidget(button);
    }
    setName(m_list, "Kernels");
    m_list->setEditable(true);
    m_list->setCompleter(nullptr);
    m_list->setInsertPolicy(QComboBox::NoInsert);
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_list->setFont(codeFont());
    m_list->setToolTip("Choose a kernel, or type a template's arguments after its name.");
    m_list->lineEdit()->setPlaceholderText("Choose a kernel");
    body().addLayout(row({m_list, m_fold}));
    body().addWidget(m_form);

    m_slowness.setSingleShot(true);
    m_slowness.setInterval(200ms);
    connect(&m_slowness, &QTimer::timeout, this, [this] { setHint(m_compiled->isChecked() ? "compiling…" : ""); });
    m_searchDelay.setSingleShot(true);
    connect(&m_searchDelay, &QTimer::timeout, this, &KernelPanel::findKernels);
    connect(&session.document(), &Document::textChanged, this, [this] {
        m_slowness.start();
        m_searchDelay.start(m_session.result() != nullptr ? kSideWorkDelay : 0ms);
    });
    connect(&session.document(), &Document::replaced, this, [this] { m_showsForm.reset(); });
    connect(&session, &Session::resultChanged, this, &KernelPanel::showState);
    connect(m_list, &QComboBox::activated, this, &KernelPanel::chooseKernel);
    connect(m_list->lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (m_list->lineEdit()->isModified())
            chooseKernel();
    });
    hide();
}

void KernelPanel::chooseMode(Mode mode)
{
    if (mode != modeOf(m_session.document().source(), m_session.settings()))
        m_session.document().setSetting("mode", mode == Mode::Compiled ? "compiled" : "written");
    m_written->setChecked(mode == Mode::Written);
    m_compiled->setChecked(mode == Mode::Compiled);
}

void KernelPanel::showKernelList()
{
    m_list->setFocus();
    m_list->showPopup();
}

void KernelPanel::findKernels()
{
    m_search.run([source = m_session.document().source()](const std::stop_token&) { return listKernels(source); },
                 [this](const std::vector<std::string>& names) {
                     QStringList kernels;
                     for (std::size_t index = 0; index < std::min(names.size(), kMostKernelsListed); ++index)
                         kernels.append(qt(names[index]));
                     if (std::exchange(m_kernels, kernels) == kernels)
                         return;
                     m_list->clear();
                     m_list->addItems(kernels);
                     showState();
                     emit kernelsChanged();
                 });
}

void KernelPanel::chooseKernel()
{
    m_list->lineEdit()->setModified(false);
    if (const QString name = m_list->currentText().trimmed(); !name.isEmpty())
        m_session.document().setSetting("kernel", name.toStdString());
    else
        showState();
}

void KernelPanel::showState()
{
    const Source source = m_session.document().source();
    const bool isCompiled = modeOf(source, m_session.settings()) == Mode::Compiled;
    m_written->setChecked(!isCompiled);
    m_written->setEnabled(!isPtx(source));
    m_compiled->setChecked(isCompiled);

    const Result* result = m_session.error() ? nullptr : m_session.result().get();
    if (result != nullptr || m_session.error()) {
        m_slowness.stop();
        const std::optional<int> registers = result != nullptr ? result->kernel().registers : std::nullopt;
        setHint(registers ? qt(counted(*registers, "register")) : "");
    }
    if (!m_list->lineEdit()->isModified()) {
        const auto& setting = m_session.settings().kernel;
        const QString name = setting                 ? qt(setting->value)
                             : result != nullptr     ? qt(result->kernel().program.name)
                             : m_kernels.size() == 1 ? m_kernels.front()
                                                     : "";
        m_list->setCurrentIndex(m_list->findText(name));
        m_list->setEditText(name);
        m_list->lineEdit()->setCursorPosition(0);
    }
    const bool hasForm = isCompiled && m_form->hasRows();
    m_fold->setVisible(hasForm);
    if (!m_showsForm && hasForm && m_form->lacksInput())
        m_showsForm = true;
    m_fold->setText(m_showsForm == true ? "Hide arguments" : "Arguments");
    m_form->setVisible(hasForm && m_showsForm == true);
    setVisible(isCompiled || !m_kernels.isEmpty());
}

} // namespace warplens::ui
