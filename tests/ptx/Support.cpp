#include "tests/ptx/Support.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace warplens::test {

Source ptxTestFile(const std::string& name)
{
    Source source{.path = WARPLENS_SOURCE_DIR "/tests/ptx/" + name};
    const std::ifstream file(source.path, std::ios::binary);
    if (!file)
        throw std::runtime_error("there is no tests/ptx/" + name);
    source.text = (std::ostringstream() << file.rdbuf()).str();
    return source;
}

std::vector<std::vector<std::string>> ptxTestTable(const std::string& name)
{
    std::istringstream lines(ptxTestFile(name).text);
    std::vector<std::vector<std::string>> rows;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, '\t');)
            rows.back().push_back(cell);
    }
    return {rows.begin() + 1, rows.end()};
}

Source ptxKernel(const std::string& body, const std::string& settings)
{
    return {".version 8.0 .target sm_90 .address_size 64 .entry k(.param .u64 g, .param .u32 n) {\n"
            ".shared .align 4 .b8 s[4096]; .reg .b32 %s, %t, %n, %r<32>; .reg .b64 %g, %d<8>; .reg .pred %p<8>;\n"
            "ld.param.u64 %g, [g]; ld.param.u32 %n, [n]; mov.u32 %s, s; mov.u32 %t, %tid.x;\n" +
                body + "\nret; }\n" + settings,
            "kernel.ptx"};
}

Analysed analysedAsCompiled(const Source& source)
{
    Expected<Kernel> kernel = loadKernel(source, compileKernel);
    Expected<Analysis> analysis = kernel.and_then([](const Kernel& loaded) { return analyze(loaded); });
    if (!analysis)
        throw std::runtime_error(fmt::format("line {}: {}", analysis.error().span.line, analysis.error().message));
    return {std::move(*kernel), std::move(*analysis)};
}

std::string refusalOf(const Source& source)
{
    const Expected<Kernel> kernel = loadKernel(source, compileKernel);
    return kernel ? "" : fmt::format("line {}: {}", kernel.error().span.line, kernel.error().message);
}

std::string rowsOf(const Analysed& result, Space space)
{
    std::vector<std::string> rows;
    for (const Access& access : result.analysis.accesses) {
        const Site& site = access.site(result.kernel.program);
        if (access.space == space)
            rows.push_back(access.hasCounts()
                               ? fmt::format("{} {} x{}", nameOf(site.operation), site.width, access.counts.requests)
                               : fmt::format("{} {}", nameOf(site.operation), nameOf(access.status)));
    }
    return fmt::format("{}", fmt::join(rows, ", "));
}

} // namespace warplens::test
