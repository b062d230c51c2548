#include "core/lessons/Figure.h"

#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

#include <set>

namespace warplens::lessons {
namespace {

/// Finds the parts of a subject that a figure asks for, and refuses those that do not exist.
class Reading {
public:
    Reading(const Figure& figure, const Subject& subject) : m_figure(figure), m_subject(subject) {}

    const Analysis& analysis() const { return m_subject.analysis; }
    const Access& access() const { return analysis().accesses[accessNumber()]; }

    const WarpStep& request() const
    {
        WorstRequests& known = m_subject.worstRequests;
        const int number = accessNumber();
        if (!known.contains(number))
            known[number] = orRefuse(inspect(m_subject.kernel, access(), access().worstAt, m_subject.stop)).selected();
        return known[number];
    }

    int banks() const
    {
        std::set<int> banks;
        forEachCell([&](const BankCell& cell) { banks.insert(cell.bank); });
        return static_cast<int>(banks.size());
    }

    int bankOfLane() const
    {
        std::optional<int> bank;
        forEachCell([&](const BankCell& cell) {
            if (!bank && hasLane(cell.lanes, m_figure.lane))
                bank = cell.bank;
        });
        if (!bank)
            refuse(m_figure.span, fmt::format("lane {} takes no part in this request", m_figure.lane));
        return *bank;
    }

    RecordedTime recorded() const
    {
        const auto time =
            m_subject.recorded ? m_subject.recorded(m_subject.kernel, analysis(), accessNumber()) : std::nullopt;
        if (!time)
            refuse(m_figure.span, "the lesson's @timings hold no recording of this access");
        return *time;
    }

    double slider() const
    {
        const Parameter* found = m_subject.kernel.settings.parameterNamed(m_figure.name);
        if (found == nullptr || !found->integer)
            Phrase(m_figure.name, m_figure.span).refuseUnknown("figure and no slider", figureNames());
        return static_cast<double>(*found->integer);
    }

private:
    int accessNumber() const
    {
        const AccessName& name = m_figure.access ? *m_figure.access : m_subject.shown;
        const int number = findAccess(m_subject.kernel.program, analysis(), name);
        if (number == kNone)
            refuse(m_figure.span, fmt::format("the code has no such access to `{}`", name.array));
        if (analysis().accesses[number].status != Status::Exact)
            refuse(m_figure.span, fmt::format("the figures of this access are not exact: its status is {}",
                                              nameOf(analysis().accesses[number].status)));
        return number;
    }

    void forEachCell(const std::function<void(const BankCell&)>& visit) const
    {
        for (const Phase& phase : request().schedule.phases) {
            for (const Wavefront& wavefront : phase.wavefronts)
                std::ranges::for_each(wavefront.cells, visit);
        }
    }

    const Figure& m_figure;
    const Subject& m_subject;
};

struct Rule {
    std::string_view name;
    std::optional<Space> space; ///< The only one whose accesses have this figure.
    double (*value)(const Reading&);
};

constexpr std::string_view kBankOfLane = "bank of lane";

constexpr auto kRules = std::to_array<Rule>({
    {"wavefronts", Space::Shared, [](const Reading& at) -> double { return at.request().cost.transactions; }},
    {"ways", Space::Shared, [](const Reading& at) -> double { return at.request().cost.worst; }},
    {"phases", Space::Shared, [](const Reading& at) -> double { return at.request().schedule.phases.size(); }},
    {"banks", Space::Shared, [](const Reading& at) -> double { return at.banks(); }},
    {kBankOfLane, Space::Shared, [](const Reading& at) -> double { return at.bankOfLane(); }},
    {"sectors", Space::Global, [](const Reading& at) -> double { return at.request().cost.transactions; }},
    {"lines", Space::Global, [](const Reading& at) -> double { return at.request().cost.lines; }},
    {"bytes used", Space::Global, [](const Reading& at) -> double { return at.request().cost.bytesUsed; }},
    {"bytes moved", Space::Global, [](const Reading& at) -> double { return at.request().cost.bytesMoved; }},
    {"passes", Space::Constant, [](const Reading& at) -> double { return at.request().cost.transactions; }},
    {"lanes", {}, [](const Reading& at) -> double { return laneCount(at.request().request.active); }},
    {"requests", {}, [](const Reading& at) -> double { return at.access().counts.requests; }},
    {"all wavefronts", {}, [](const Reading& at) -> double { return at.analysis().total(Space::Shared).transactions; }},
    {"all sectors", {}, [](const Reading& at) -> double { return at.analysis().total(Space::Global).transactions; }},
    {"shared bytes", {}, [](const Reading& at) -> double { return at.analysis().sharedBytes; }},
    {"recorded cycles", Space::Shared, [](const Reading& at) { return at.recorded().cycles; }},
    {"recorded slowdown", Space::Global, [](const Reading& at) { return at.recorded().slowdown; }},
});

const Rule* ruleFor(std::string_view name)
{
    const auto found = std::ranges::find(kRules, name, &Rule::name);
    return found == kRules.end() ? nullptr : &*found;
}

/// Reads what follows "bank of".
Figure readBankOfLane(const Phrase& phrase)
{
    const auto parts = phrase.splitAtWord("of");
    const auto [word, number] = (parts ? parts->first : phrase).splitFirstWord();
    const std::int64_t lane = parseWholeNumber(number.text()).value_or(kNone);
    if (word.words() != "lane" || lane < 0 || lane >= kMaxLanes)
        phrase.refuse(fmt::format("write it as `bank of lane 5`, with a lane below {}", kMaxLanes));
    return {std::string(kBankOfLane), static_cast<int>(lane),
            parts ? std::optional(readAccessName(parts->second)) : std::nullopt, phrase.span()};
}

} // namespace

AccessName readAccessName(const Phrase& phrase)
{
    const auto [first, rest] = phrase.splitFirstWord();
    const AccessName name{rest.isEmpty() ? "" : first.words(), std::string((rest.isEmpty() ? first : rest).text())};
    const bool isOperation = name.operation == "load" || name.operation == "store" || name.operation == "atomic";
    if (!isIdentifier(name.array) || (!rest.isEmpty() && !isOperation))
        phrase.refuse("name an access as in `load tile`, `store out` or `atomic bins`");
    return name;
}

int findAccess(const Program& program, const Analysis& analysis, const AccessName& name)
{
    const auto found = std::ranges::find_if(analysis.accesses, [&](const Access& access) {
        return (name.array.empty() || name.array == access.arrayName(program)) &&
               (name.operation.empty() || name.operation == nameOf(access.site(program).operation));
    });
    return found == analysis.accesses.end() ? kNone : static_cast<int>(found - analysis.accesses.begin());
}

Figure readFigure(const Phrase& phrase)
{
    const auto parts = phrase.splitAtWord("of");
    const Phrase name = parts ? parts->first : phrase;
    if (parts && name.words() == "bank")
        return readBankOfLane(parts->second);
    if (!parts && isIdentifier(name.text()))
        return {.name = std::string(name.text()), .span = phrase.span()};
    if (ruleFor(name.words()) == nullptr)
        name.refuseUnknown("figure", figureNames());
    return {name.words(), 0, parts ? std::optional(readAccessName(parts->second)) : std::nullopt, phrase.span()};
}

std::vector<std::string> figureNames()
{
    std::vector<std::string> names;
    names.reserve(std::size(kRules));
    for (const Rule& rule : kRules)
        names.emplace_back(rule.name);
    return names;
}

Expected<double> valueOf(const Figure& figure, const Subject& subject)
{
    return catchRefusal([&] {
        const Reading reading(figure, subject);
        // A slider may be called WAYS.
        const bool isSlider = subject.kernel.settings.parameterNamed(figure.name) != nullptr;
        const Rule* rule = ruleFor(Phrase(figure.name, {}).words());
        if (rule == nullptr || (isSlider && !figure.access))
            return reading.slider();
        if (rule->space && *rule->space != reading.access().space)
            refuse(figure.span, fmt::format("`{}` is a figure of {} memory, and this access is to {} memory",
                                            rule->name, nameOf(*rule->space), nameOf(reading.access().space)));
        return rule->value(reading);
    });
}

} // namespace warplens::lessons
