#include "core/lessons/Goal.h"

#include "core/load/Load.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

namespace warplens::lessons {
namespace {

using Kind = Aim::Kind;

struct Relation {
    std::string_view spelling;
    std::string_view words;
    Kind kind;
};

constexpr auto kRelations = std::to_array<Relation>({{"<=", "at most", Kind::AtMost},
                                                     {">=", "at least", Kind::AtLeast},
                                                     {"<", "below", Kind::Less},
                                                     {">", "above", Kind::Greater},
                                                     {"==", "exactly", Kind::Equal},
                                                     {"=", "exactly", Kind::Equal}});

bool compares(double value, Kind kind, double bound)
{
    switch (kind) {
    case Kind::Less: return value < bound;
    case Kind::AtMost: return value <= bound;
    case Kind::Greater: return value > bound;
    case Kind::AtLeast: return value >= bound;
    default: return value == bound;
    }
}

bool isSameCode(std::string_view a, std::string_view b)
{
    return std::ranges::equal(tokenize(a), tokenize(b), {}, &Token::text, &Token::text);
}

/// The settings that decide what the launch is and what it is given.
std::vector<std::string> fixedSettings(const Kernel& kernel)
{
    const Launch& launch = kernel.launch;
    std::vector<std::string> settings{std::string(launch.gpu->id)};
    for (const Dim3 shape : {launch.block, launch.grid})
        settings.push_back(fmt::format("{} {} {}", shape.x, shape.y, shape.z));
    for (const DataSetting& data : kernel.settings.data)
        settings.push_back(fmt::format("{} {} {}", data.name, data.count, data.definition));
    return settings;
}

} // namespace

Aim readAim(const Phrase& phrase)
{
    if (const auto parts = phrase.splitAt(":")) {
        Aim aim = readAim(parts->first);
        aim.text = parts->second.isEmpty() ? aim.text : std::string(parts->second.text());
        return aim;
    }
    for (const Relation& relation : kRelations) {
        const auto parts = phrase.splitAt(relation.spelling);
        if (!parts)
            continue;
        const auto& [figure, number] = *parts;
        const std::optional<double> bound = parseRealNumber(number.text());
        if (!bound)
            phrase.refuse("compare a figure with a number, as in `ways <= 2`");
        return {relation.kind, readFigure(figure), *bound,
                fmt::format("{}: {} {}", figure.text(), relation.words, number.text())};
    }
    if (phrase.words() == "no conflicts")
        return {.kind = Kind::NoConflicts, .text = "No bank conflicts"};
    if (phrase.words() == "no waste")
        return {.kind = Kind::NoWaste, .text = "No wasted sectors"};
    if (phrase.words() == "no extra memory")
        return {.kind = Kind::NoExtraMemory, .text = "No extra shared memory"};
    phrase.refuseUnknown("goal", {"no conflicts", "no waste", "no extra memory", "FIGURE <= NUMBER"});
}

Expected<Attempt> analyzeAttempt(std::string code, const std::stop_token& stop)
{
    return catchRefusal([&] {
        Kernel kernel = orRefuse(loadKernel({.text = std::move(code)}));
        Analysis analysis = orRefuse(analyze(kernel, {.stop = stop}));
        return Attempt{std::move(kernel), std::move(analysis)};
    });
}

Judge::Judge(const Step& step, Attempt start, Outputs outputs)
    : m_goal(*step.goal), m_shown(step.shown), m_start(std::move(start)), m_outputs(std::move(outputs))
{
}

Expected<Judge> Judge::forStep(const Step& step, const std::stop_token& stop)
{
    return catchRefusal([&] {
        Attempt start = orRefuse(analyzeAttempt(step.code, stop));
        Outputs outputs = step.goal->allowsEdits ? orRefuse(outputsOf(start.kernel, stop)) : Outputs();
        if (step.goal->allowsEdits && !outputs.isKnown())
            refuse({}, "an edit could not be told from cheating, as the code stores no results that WarpLens can "
                       "work out; make it store what it reads to global memory, without atomics");
        return Judge(step, std::move(start), std::move(outputs));
    });
}

Expected<Progress> Judge::assess(const Kernel& kernel, const Analysis& analysis, const std::stop_token& stop) const
{
    WorstRequests worstRequests;
    const RecordedTimes unrecorded;
    const Subject subject{kernel, analysis, m_shown, worstRequests, unrecorded, stop};
    Progress progress{.objection = objectionTo(subject)};
    for (const Aim& aim : m_goal.aims)
        progress.aims.push_back(holds(aim, subject));
    if (stop.stop_requested())
        return cancelled();
    return progress;
}

bool Judge::holds(const Aim& aim, const Subject& subject) const
{
    const Analysis& analysis = subject.analysis;
    switch (aim.kind) {
    case Kind::NoConflicts: return analysis.total(Space::Shared).conflicts == 0;
    case Kind::NoWaste: return analysis.total(Space::Global).severity <= 1;
    case Kind::NoExtraMemory: return analysis.sharedBytes <= m_start.analysis.sharedBytes;
    default: break;
    }
    const Expected<double> value = valueOf(aim.figure, subject);
    return value && compares(*value, aim.kind, aim.bound);
}

std::string Judge::objectionTo(const Subject& subject) const
{
    if (fixedSettings(subject.kernel) != fixedSettings(m_start.kernel))
        return "The GPU, the block, the grid and the data must stay as they were.";
    if (std::string objection = m_goal.allowsEdits ? "" : objectionToSliders(subject.kernel); !objection.empty())
        return objection;
    if (!subject.analysis.findings.empty()) {
        const Finding& finding = subject.analysis.findings.front();
        return fmt::format("Line {} has a fault: {}", finding.span.line, finding.message);
    }
    for (const Access& access : subject.analysis.accesses) {
        if (access.status != Status::Exact && access.status != Status::NeverExecuted)
            return fmt::format("The cost of line {} is not known exactly. Is a name misspelt?",
                               access.site(subject.kernel.program).span.line);
    }
    return m_goal.allowsEdits ? objectionToEdits(subject) : "";
}

std::string Judge::objectionToSliders(const Kernel& kernel) const
{
    const auto& before = m_start.kernel.settings.parameters;
    if (!isSameCode(kernel.source.text, m_start.kernel.source.text) ||
        kernel.settings.parameters.size() != before.size())
        return "This goal is for the sliders alone, so the code must stay as it was.";
    for (const Parameter& old : before) {
        const Parameter* now = kernel.settings.parameterNamed(old.name);
        if (now != nullptr && now->value == old.value)
            continue;
        if (now == nullptr || !old.range)
            return fmt::format("{} must stay as it was.", old.name);
        if (!now->integer || *now->integer < old.range->low || *now->integer > old.range->high)
            return fmt::format("{} must be a number from {} to {}.", old.name, old.range->low, old.range->high);
    }
    return {};
}

std::string Judge::objectionToEdits(const Subject& subject) const
{
    const Expected<Outputs> outputs = outputsOf(subject.kernel, subject.stop);
    if (!outputs || outputs->traffic != m_outputs.traffic)
        return "The code must still load and store as much as it did. Change where data lies, not how much moves.";
    if (outputs->stored != m_outputs.stored || outputs->fetched != m_outputs.fetched)
        return "The code now gives other results than it did. Does each read still find the value that was written?";
    for (const Space space : {Space::Shared, Space::Global}) {
        const Counts before = m_start.analysis.total(space);
        const Counts after = subject.analysis.total(space);
        if (after.requests > before.requests || after.transactions > before.transactions)
            return fmt::format("The cost has only moved: {} memory now has more to do than it had.", nameOf(space));
    }
    return {};
}

} // namespace warplens::lessons
