#include "tests/sketch/Cases.h"

#include "core/analysis/Analysis.h"
#include "core/load/Load.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace warplens::test {
namespace {

/// Each with its line, or with 0 if it speaks of the whole text.
using Facts = std::set<std::pair<int, std::string>>;

constexpr std::string_view kExpectMacro = "\n//@ define EXPECT(...)={ char* failed; if (!(__VA_ARGS__)) failed[0]; }\n";

Facts statedFacts(std::string_view text)
{
    Facts facts;
    for (int line = 1; !text.empty(); ++line) {
        const std::string_view content = takeLine(text);
        const std::size_t mark = content.find("//=");
        std::istringstream list(std::string(mark == std::string_view::npos ? "" : content.substr(mark + 3)));
        for (std::string entry; std::getline(list, entry, ';');) {
            const std::string_view fact = trimmed(entry);
            facts.emplace(fact.starts_with("assumes") || fact.starts_with("shared") ? 0 : line, fact);
        }
    }
    return facts;
}

std::string faultOfRefusal(const Diagnostic& error, const Facts& stated)
{
    const bool needsCompiling = error.kind == Diagnostic::Kind::NeedsCompiledMode;
    for (const auto& [line, fact] : stated) {
        std::istringstream in(fact);
        std::string verb;
        std::string words;
        int column = 0;
        if (in >> verb; verb == "error")
            in >> column;
        std::getline(in >> std::ws, words);
        if (line == error.span.line && verb == (needsCompiling ? "compiled" : "error") &&
            (column == 0 || column == error.span.column) && error.message.contains(words))
            return "";
    }
    return fmt::format("refused at {}:{}: {}", error.span.line, error.span.column, error.message);
}

Facts factsOfAccesses(const Program& program, const Analysis& analysis)
{
    std::map<std::pair<int, std::string>, std::int64_t> transactions;
    Facts facts;
    for (const Access& access : analysis.accesses) {
        const Site& site = access.site(program);
        const std::string what = fmt::format("{} {}", nameOf(site.operation), access.arrayName(program));
        if (access.status == Status::Exact || access.status == Status::Assumed)
            transactions[{site.span.line, what}] += access.counts.transactions;
        if (access.status != Status::Exact)
            facts.emplace(site.span.line, fmt::format("{} {}", what, nameOf(access.status)));
    }
    for (const auto& [key, count] : transactions)
        facts.emplace(key.first, fmt::format("{} {}", key.second, count));
    return facts;
}

std::string faultsOfResult(const Program& program, const Analysis& analysis, const Facts& stated)
{
    Facts found = factsOfAccesses(program, analysis);
    Facts mustBeStated;
    for (const auto& [line, fact] : found) {
        if (fact.starts_with("load failed") && !fact.ends_with("never-executed"))
            mustBeStated.emplace(line, "EXPECT: " + fact);
    }
    for (const Finding& finding : analysis.findings)
        (finding.isError ? mustBeStated : found)
            .emplace(finding.span.line, fmt::format("finding {}", nameOf(finding.kind)));
    for (const Assumption& assumption : program.assumptions)
        mustBeStated.emplace(0, fmt::format("assumes {}={}", assumption.name, assumption.value));
    found.emplace(0, fmt::format("shared {}", analysis.sharedBytes));
    found.insert(mustBeStated.begin(), mustBeStated.end());

    std::string faults;
    for (const auto& [line, fact] : mustBeStated)
        faults += stated.contains({line, fact}) ? "" : fmt::format("\n{}: unexpected {}", line, fact);
    for (const auto& [line, fact] : stated) {
        if (found.contains({line, fact}))
            continue;
        faults += fmt::format("\n{}: not {}, but:", line, fact);
        for (auto other = found.lower_bound({line, ""}); other != found.end() && other->first == line; ++other)
            faults += fmt::format(" {};", other->second);
    }
    return faults;
}

} // namespace

std::vector<SketchCase> sketchCases(const std::string& file)
{
    std::vector<SketchCase> cases;
    std::ifstream in(WARPLENS_SOURCE_DIR "/tests/sketch/cases/" + file);
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with("== "))
            cases.push_back({line.substr(3)});
        else
            cases.back().text += line + '\n';
    }
    if (cases.empty())
        throw std::runtime_error("there are no cases in " + file);
    return cases;
}

std::string faultsOf(const std::string& text)
{
    const Facts stated = statedFacts(text);
    const bool usesMacro = text.contains("EXPECT");
    const Expected<Kernel> kernel = loadKernel({.text = usesMacro ? text + std::string(kExpectMacro) : text,
                                                .path = WARPLENS_SOURCE_DIR "/tests/sketch/cases/case.warp"});
    const Expected<Analysis> analysis = kernel.and_then([](const Kernel& loaded) { return analyze(loaded); });
    if (!analysis)
        return faultOfRefusal(analysis.error(), stated);
    return stated.empty() && !usesMacro ? "the case expects nothing"
                                        : faultsOfResult(kernel->program, *analysis, stated);
}

} // namespace warplens::test
