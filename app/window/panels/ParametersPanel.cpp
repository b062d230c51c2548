#include "app/window/panels/ParametersPanel.h"

#include "app/window/model/Text.h"
#include "app/window/panels/DataChoices.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/ValueSlider.h"

#include <QGridLayout>
#include <QLineEdit>

namespace warplens::ui {
namespace {

constexpr std::size_t kMostRows = 64;

std::optional<std::int64_t> wholeNumberIn(std::string_view text)
{
    bool isNumber = false;
    const qint64 number = qt(text).toLongLong(&isNumber);
    return isNumber ? std::optional<std::int64_t>(number) : std::nullopt;
}

/// For a value with no stated range. It stays the same while the value moves within it.
Parameter::Range rangeAround(std::int64_t value, const ValueSlider& slider)
{
    if (slider.low() < slider.high() && slider.low() <= value && value <= slider.high())
        return {slider.low(), slider.high()};
    const auto reach = static_cast<std::int64_t>(std::clamp(2 * std::abs(static_cast<double>(value)), 64.0, 1e18));
    return {value < 0 ? -reach : 0, reach};
}

} // namespace

struct ParametersPanel::Entry {
    Parameter parameter;
    Kind kind = Kind::Slider;
    bool isAssumed = false;
};

ParametersPanel::ParametersPanel(Session& session, QWidget* parent)
    : Section("Parameters", parent), m_session(session), m_grid(new QGridLayout)
{
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(3);
    m_grid->setColumnStretch(1, 1);
    body().addLayout(m_grid);
    connect(&session, &Session::resultChanged, this, &ParametersPanel::showEntries);
    hide();
}

std::vector<ParametersPanel::Entry> ParametersPanel::entries() const
{
    std::vector<Entry> entries;
    for (const Parameter& parameter : m_session.settings().parameters)
        entries.push_back({parameter, parameter.integer ? Kind::Slider : Kind::Field});
    if (m_session.result()) {
        for (const Assumption& assumption : m_session.result()->kernel().program.assumptions) {
            const auto isIt = [&](const Entry& entry) { return entry.parameter.name == assumption.name; };
            if (assumption.kind != Assumption::Kind::Value || std::ranges::any_of(entries, isIt))
                continue;
            const auto integer = wholeNumberIn(assumption.value);
            entries.push_back(
                {{assumption.name, assumption.value, integer}, integer ? Kind::Slider : Kind::Field, true});
        }
    }
    for (const DataSetting& data : m_session.settings().data) {
        if (limitOfOfferedData(data.definition) && wholeNumberIn(data.count))
            entries.push_back({{.name = data.name, .value = data.definition}, Kind::Data});
    }
    entries.resize(std::min(entries.size(), kMostRows));
    return entries;
}

void ParametersPanel::showEntries()
{
    const std::vector<Entry> shown = entries();
    const auto shows = [](const Row& row, const Entry& entry) {
        return row.name == entry.parameter.name && row.kind == entry.kind;
    };
    // Rows stay while their names do, and keep their places until a drag ends: dragging an assumed value turns it into
    // a setting.
    std::erase_if(m_rows, [&](const Row& row) {
        if (std::ranges::any_of(shown, [&](const Entry& entry) { return shows(row, entry); }))
            return false;
        discard(row.label);
        discard(row.control);
        return true;
    });
    for (int place = 0; const Entry& entry : shown) {
        const auto found = std::ranges::find_if(m_rows, [&](const Row& row) { return shows(row, entry); });
        const Row& row = found != m_rows.end() ? *found : addRow(entry);
        fill(row, entry);
        if (!m_session.document().isInGesture())
            moveRow(row, place++);
    }
    setVisible(!shown.empty());
}

void ParametersPanel::moveRow(const Row& row, int place)
{
    if (const QLayoutItem* there = m_grid->itemAtPosition(place, 0); there != nullptr && there->widget() == row.label)
        return;
    m_grid->removeWidget(row.label);
    m_grid->removeWidget(row.control);
    m_grid->addWidget(row.label, place, 0);
    m_grid->addWidget(row.control, place, 1);
}

void ParametersPanel::fill(const Row& row, const Entry& entry)
{
    const Parameter& parameter = entry.parameter;
    row.label->setText(row.label->fontMetrics().elidedText(qt(parameter.name), Qt::ElideRight, 130) +
                       (entry.isAssumed ? "?" : " "));
    row.label->setToolTip(entry.isAssumed ? "The text gives no value, so this one is assumed." : "");
    if (auto* slider = qobject_cast<ValueSlider*>(row.control)) {
        const Parameter::Range range = parameter.range.value_or(rangeAround(*parameter.integer, *slider));
        slider->showValue(*parameter.integer, range.low, range.high, parameter.range.has_value());
    } else if (auto* field = qobject_cast<QLineEdit*>(row.control); field != nullptr && !field->isModified()) {
        field->setText(qt(parameter.value));
    } else if (entry.kind == Kind::Data) {
        row.control->findChildren<QPushButton*>()[offerBehind(parameter.value)]->setChecked(true);
    }
}

const ParametersPanel::Row& ParametersPanel::addRow(const Entry& entry)
{
    const std::string& name = entry.parameter.name;
    const Row row{name, entry.kind, plainLabel(),
                  entry.kind == Kind::Slider  ? makeSlider(name)
                  : entry.kind == Kind::Field ? makeField(name)
                                              : makeDataChoice(name)};
    row.label->setFont(codeFont());
    int place = 0;
    while (m_grid->itemAtPosition(place, 0) != nullptr)
        ++place;
    moveRow(row, place);
    return m_rows.emplace_back(row);
}

QWidget* ParametersPanel::makeSlider(const std::string& name)
{
    Document& document = m_session.document();
    auto* slider = new ValueSlider(qt(name));
    connect(slider, &ValueSlider::dragStarted, &document, &Document::beginGesture);
    connect(slider, &ValueSlider::dragEnded, &document, &Document::endGesture);
    connect(
        slider, &ValueSlider::dragEnded, this,
        [this] {
            if (m_session.isCurrent())
                showEntries();
        },
        Qt::QueuedConnection);
    connect(slider, &ValueSlider::approached, this, [this, slider, name] {
        m_session.anticipation().expect(name, slider->likelyValues());
        m_session.anticipate();
    });
    connect(slider, &ValueSlider::edited, this, [this, &document, slider, name](qint64 value) {
        m_session.anticipation().expect(name, slider->likelyValues());
        document.apply(editParameter(document.text(), name, std::to_string(value)));
    });
    return slider;
}

QWidget* ParametersPanel::makeField(const std::string& name)
{
    Document& document = m_session.document();
    auto* field = new QLineEdit;
    setName(field, qt(name));
    field->setFont(codeFont());
    field->setToolTip("A number, a formula for each thread such as 2 * tid, or random(low, high)");
    connect(field, &QLineEdit::editingFinished, &document, [&document, field, name] {
        if (!field->isModified())
            return;
        field->setModified(false);
        document.apply(editParameter(document.text(), name, field->text().trimmed().toStdString()));
    });
    return field;
}

QWidget* ParametersPanel::makeDataChoice(const std::string& name)
{
    // The setting may have changed by the time of the click.
    const auto take = [this, name](std::size_t choice) {
        const auto& settings = m_session.settings().data;
        const auto data = std::ranges::find(settings, name, &DataSetting::name);
        const DataRequest request{name, *wholeNumberIn(data->count), *limitOfOfferedData(data->definition)};
        dataOffers(m_session.document(), {request})[choice].take();
    };
    QHBoxLayout* buttons = row({}, 2);
    for (const Notice::Offer& offer : dataOffers(m_session.document(), {})) {
        QPushButton* button = linkButton(offer.text, [take, choice = buttons->count()] { take(choice); });
        button->setCheckable(true);
        button->setAutoExclusive(true);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* holder = new QWidget;
    holder->setLayout(buttons);
    return holder;
}

} // namespace warplens::ui
