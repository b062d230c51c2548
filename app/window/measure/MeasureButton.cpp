#include "app/window/measure/MeasureButton.h"

#include "app/window/model/Text.h"
#include "app/window/widgets/Controls.h"
#include "gpu/measurement/Captions.h"

#include <QMenu>
#include <QProgressBar>

namespace warplens::ui {
namespace {

constexpr int kProgressSteps = 100;
constexpr int kLongestCaption = 30;

/// "Measure (no NVIDIA driver)"
QString captionWhileMissing(const QString& missing)
{
    QString cause = missing.section(':', 0, 0).left(kLongestCaption);
    if (cause.size() > 1 && cause[1].isLower())
        cause[0] = cause[0].toLower();
    return plainCaption(QString("Measure (%1)").arg(cause));
}

} // namespace

MeasureButton::MeasureButton(Measuring& measuring, QWidget* parent)
    : QWidget(parent),
      m_measuring(measuring),
      m_progress(new QProgressBar),
      m_button(pushButton("Measure",
                          [&measuring] { measuring.isRunning() ? measuring.cancel() : measuring.measureText(); })),
      m_device(pushButton("Device", {}))
{
    setName(m_progress, "Measuring");
    m_progress->setRange(0, kProgressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(64, 6);
    m_device->setMenu(new QMenu(m_device));
    setLayout(row({m_device, m_progress, m_button}));
    connect(m_device->menu(), &QMenu::aboutToShow, this, &MeasureButton::fillDeviceMenu);
    connect(&measuring, &Measuring::changed, this, &MeasureButton::refresh);
    refresh();
}

void MeasureButton::refresh()
{
    const bool isRunning = m_measuring.isRunning();
    const QString& missing = m_measuring.whatIsMissing();
    const auto& devices = m_measuring.devices();
    const auto chosen = std::ranges::find(devices, m_measuring.settings().device, &measuring::Device::index);
    const QString where = chosen != devices.end() ? qt(describe(*chosen)) : "a real GPU";

    m_progress->setVisible(isRunning);
    m_progress->setValue(qRound(kProgressSteps * std::clamp(m_measuring.progress().fraction, 0.0, 1.0)));
    m_button->setDefault(!isRunning && missing.isEmpty());
    m_button->setText(isRunning ? "Cancel" : missing.isEmpty() ? "Measure on GPU" : captionWhileMissing(missing));
    setToolTip(plainToolTip(isRunning           ? qt(m_measuring.progress().stage) + "…"
                            : missing.isEmpty() ? "Time each access and the whole kernel on " + where
                                                : missing + "\nClick to try again, or for other ways to get timings."));
    m_device->setVisible(devices.size() > 1 && !isRunning);
    m_device->setText(QString("GPU %1").arg(m_measuring.settings().device));
}

void MeasureButton::fillDeviceMenu()
{
    QMenu& menu = *m_device->menu();
    menu.clear();
    for (const measuring::Device& device : m_measuring.devices()) {
        const QString caption = plainCaption(QString("GPU %1: %2").arg(device.index).arg(qt(describe(device))));
        QAction* action = menu.addAction(caption, this, [this, index = device.index] {
            MeasureSettings settings = m_measuring.settings();
            settings.device = index;
            m_measuring.setSettings(settings);
        });
        action->setCheckable(true);
        action->setChecked(device.index == m_measuring.settings().device);
    }
}

} // namespace warplens::ui
