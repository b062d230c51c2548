#include "tests/support/Sketches.h"

#include "core/load/Load.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace warplens::test {

Counts Analysed::countsOn(int line, std::string_view operation) const
{
    Counts sum;
    for (const Access& access : analysis.accesses)
        if (const Site& site = access.site(kernel.program);
            site.span.line == line && (operation.empty() || nameOf(site.operation) == operation))
            sum.add(access.counts);
    return sum;
}

Analysed analysed(std::string text, const Overrides& overrides, const AnalysisOptions& options)
{
    const Source source{.text = std::move(text), .overrides = overrides};
    Expected<Kernel> kernel = loadKernel(source);
    Expected<Analysis> analysis = kernel.and_then([&](const Kernel& loaded) { return analyze(loaded, options); });
    if (!analysis)
        throw std::runtime_error(
            fmt::format("line {}: {}\n{}", analysis.error().span.line, analysis.error().message, source.text));
    return {std::move(*kernel), std::move(*analysis)};
}

std::string dataFile(const std::string& name)
{
    const std::ifstream file(WARPLENS_SOURCE_DIR "/tests/data/" + name, std::ios::binary);
    if (!file)
        throw std::runtime_error("there is no tests/data/" + name);
    return (std::ostringstream() << file.rdbuf()).str();
}

} // namespace warplens::test
