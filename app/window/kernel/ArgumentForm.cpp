#include "app/window/kernel/ArgumentForm.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"
#include "core/base/Division.h"
#include "core/base/Limits.h"
#include "core/source/SettingLine.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace warplens::ui {
namespace {

constexpr std::size_t kMostRows = 48;
constexpr int kWidestLabel = 130;

/// A struct that is passed by value stands for the members that the kernel reads.
std::vector<Argument> flatArguments(const Program& program)
{
    std::vector<Argument> flat;
    for (const Argument& argument : program.arguments) {
        flat.append_range(argument.members);
        if (argument.buffer != kNone || argument.bits)
            flat.push_back(argument);
    }
    flat.resize(std::min(flat.size(), kMostRows));
    return flat;
}

bool looksSame(const Argument& first, const Argument& second)
{
    return first.name == second.name && first.typeName == second.typeName && first.buffer == second.buffer;
}

QLabel* codeLabel(QLabel* label, const std::string& text)
{
    label->setFont(codeFont());
    label->setText(label->fontMetrics().elidedText(qt(text), Qt::ElideRight, kWidestLabel));
    label->setToolTip(plainToolTip(qt(text)));
    return label;
}

/// The type without the qualifiers, which say nothing about what to enter.
std::string plainType(const std::string& typeName)
{
    static const QRegularExpression kQualifiers(R"(\b(const|volatile|__restrict__|__restrict|__grid_constant__)\b)");
    return qt(typeName).remove(kQualifiers).simplified().replace(" *", "*").toStdString();
}

std::optional<TextEdit> removalOf(std::string_view text, std::string_view keyword, std::string_view name)
{
    for (const SettingLine& line : findSettingLines(text)) {
        if (line.keyword != keyword || splitDefinition(line.value).name != name)
            continue;
        const bool fillsLine = line.span.column == 1 && text.substr(line.span.end).starts_with('\n');
        return TextEdit{line.span.begin, line.span.end + (fillsLine ? 1U : 0U), ""};
    }
    return std::nullopt;
}

} // namespace

ArgumentForm::ArgumentForm(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_grid(new QGridLayout(this))
{
    setName(this, "Argument form");
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(3);
    m_grid->setColumnStretch(2, 1);
    connect(&session, &Session::resultChanged, this, &ArgumentForm::showArguments);
}

bool ArgumentForm::lacksInput() const
{
    const Result& result = *m_session.result();
    return std::ranges::contains(result.kernel().program.assumptions, Assumption::Kind::Value, &Assumption::kind) ||
           std::ranges::any_of(result.analysis().accesses,
                               [](const Access& access) { return !access.unknownData.empty(); });
}

void ArgumentForm::showArguments()
{
    const Result* result = m_session.result().get();
    const bool isCompiled = result != nullptr && result->kernel().mode == Mode::Compiled;
    const std::vector<Argument> arguments =
        isCompiled ? flatArguments(result->kernel().program) : std::vector<Argument>();
    if (!std::ranges::equal(arguments, m_rows, looksSame, {}, &Row::argument)) {
        for (const Row& row : std::exchange(m_rows, {}))
            row.field->disconnect(this);
        clearLayout(*m_grid);
        for (const Argument& argument : arguments)
            addRow(argument);
    }
    for (const Row& row : m_rows)
        if (!row.field->isModified())
            showValue(row);
}

void ArgumentForm::addRow(const Argument& argument)
{
    const Row row{argument, new QLineEdit};
    setName(row.field, "Argument " + qt(argument.name));
    row.field->setFont(codeFont());
    row.field->setTextMargins(4, 0, 4, 0);
    if (argument.buffer != kNone)
        row.field->setToolTip("What it holds: a formula in i, random(low, high) or file(\"x.csv\").\nPut [N] = before "
                              "it to give its length.");
    connect(row.field, &QLineEdit::editingFinished, this, [this, row] { take(row); });
    const int place = static_cast<int>(m_rows.size());
    m_grid->addWidget(codeLabel(plainLabel(), argument.name), place, 0);
    m_grid->addWidget(codeLabel(mutedLabel(), plainType(argument.typeName)), place, 1);
    m_grid->addWidget(row.field, place, 2);
    m_rows.push_back(row);
}

void ArgumentForm::showValue(const Row& row)
{
    const std::string& name = row.argument.name;
    const Settings& settings = m_session.settings();
    const Result& result = *m_session.result();
    QString text;
    if (row.argument.buffer != kNone) {
        if (const auto data = std::ranges::find(settings.data, name, &DataSetting::name); data != settings.data.end())
            text = qt(data->count.empty() ? data->definition : "[" + data->count + "] = " + data->definition);
        const bool isWanted = std::ranges::any_of(result.analysis().accesses, [&](const Access& access) {
            return std::ranges::contains(access.unknownData, row.argument.buffer);
        });
        row.field->setPlaceholderText(isWanted ? "data needed, such as i % 16" : "no data needed");
    } else {
        if (const Parameter* value = settings.parameterNamed(name))
            text = qt(value->value);
        const std::vector<Assumption>& assumptions = result.kernel().program.assumptions;
        const auto assumed = std::ranges::find(assumptions, name, &Assumption::name);
        row.field->setPlaceholderText(assumed != assumptions.end() ? "assumed " + qt(assumed->value)
                                                                   : "no value needed");
    }
    if (row.field->text() != text) {
        row.field->setText(text);
        row.field->setCursorPosition(0);
    }
}

std::int64_t ArgumentForm::reachedElements(const Argument& pointer) const
{
    const Result& result = *m_session.result();
    const std::int64_t size = result.kernel().program.buffers[pointer.buffer].elementBytes;
    const std::int64_t reached = dividedUp(result.analysis().extents[pointer.buffer].end, size);
    constexpr std::int64_t kUsualLength = 1024;
    return std::min(reached > 0 ? reached : kUsualLength, kMaxDataElements);
}

void ArgumentForm::take(const Row& row)
{
    if (!row.field->isModified())
        return;
    row.field->setModified(false);
    Document& document = m_session.document();
    const std::string& name = row.argument.name;
    const std::string typed = row.field->text().trimmed().toStdString();
    if (typed.empty()) {
        if (const auto removal = removalOf(document.text(), row.argument.buffer != kNone ? "data" : "set", name))
            document.apply(*removal);
    } else if (row.argument.buffer == kNone) {
        document.apply(editParameter(document.text(), name, typed));
    } else {
        const std::string line = name + (typed.starts_with('[') ? "" : " = ") + typed;
        const Definition data = splitDefinition(line);
        TextEdit edit = editData(document.text(), name, reachedElements(row.argument), data.value);
        // A typed length may be a formula.
        if (const std::size_t first = edit.replacement.find('[') + 1; !data.count.empty())
            edit.replacement.replace(first, edit.replacement.find(']') - first, data.count);
        document.apply(edit);
    }
}

} // namespace warplens::ui
