#include "app/window/measure/MeasureSettings.h"

#include "app/window/widgets/Controls.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QProcess>
#include <QSettings>
#include <QSpinBox>
#include <QStandardPaths>

namespace warplens::ui {
namespace {

constexpr int kLongestTimeLimit = 1800;

QString ownCommandLineProgram()
{
    const QString name = "warplens-cli";
    const QString beside = QStandardPaths::findExecutable(name, {QCoreApplication::applicationDirPath()});
    return beside.isEmpty() ? name : beside;
}

} // namespace

MeasureSettings MeasureSettings::load()
{
    const QSettings stored;
    const MeasureSettings usual;
    return {stored.value("measure/command").toString(), std::max(stored.value("measure/device").toInt(), 0),
            std::clamp(stored.value("measure/timeLimit", usual.timeLimitSeconds).toInt(), 1, kLongestTimeLimit)};
}

void MeasureSettings::save() const
{
    QSettings stored;
    stored.setValue("measure/command", command);
    stored.setValue("measure/device", device);
    stored.setValue("measure/timeLimit", timeLimitSeconds);
}

QStringList MeasureSettings::commandWith(const QStringList& arguments) const
{
    const QStringList words = QProcess::splitCommand(command);
    return (words.isEmpty() ? QStringList{ownCommandLineProgram()} : words) + arguments;
}

bool editInDialog(MeasureSettings& settings, QWidget* parent)
{
    QDialog dialog(parent);
    dialog.setWindowTitle("Where to measure");
    dialog.setMinimumWidth(480);

    auto* command = new QLineEdit(settings.command);
    command->setPlaceholderText("warplens-cli");
    setName(command, "Command");
    QLabel* help = mutedLabel("Leave it empty for this computer's GPU. For another computer's, give a "
                              "command such as “ssh box warplens-cli” that asks for no password.");
    help->setWordWrap(true);
    auto* timeLimit = new QSpinBox;
    timeLimit->setRange(1, kLongestTimeLimit);
    timeLimit->setSuffix(" s");
    timeLimit->setValue(settings.timeLimitSeconds);
    setName(timeLimit, "Time limit");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* form = new QFormLayout(&dialog);
    form->addRow("&Command", command);
    form->addRow(QString(), help);
    form->addRow("&Time limit", timeLimit);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return false;
    settings.command = command->text().trimmed();
    settings.timeLimitSeconds = timeLimit->value();
    return true;
}

} // namespace warplens::ui
