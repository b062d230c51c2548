#include "tests/benchmarks/LargeInputs.h"

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace {

namespace fs = std::filesystem;
using namespace warplens::test;

/// Times warplens-cli from start to exit.
void timeCommand(benchmark::State& state, const std::string& line)
{
    while (state.KeepRunning()) {
        if (std::system(line.c_str()) != 0) // NOLINT(bugprone-command-processor): the line is built from constants
            state.SkipWithError("warplens-cli failed");
    }
}

void add(const std::string& command, const fs::path& file, const std::string& more = {})
{
    const std::string name = command + "/" + file.stem().string() + (more.empty() ? "" : " " + more);
    const std::string line = "exec '" WARPLENS_CLI "' " + command + " '" + file.string() + "' " + more + " >/dev/null";
    benchmark::RegisterBenchmark(name.c_str(), timeCommand, line)->UseRealTime()->Unit(benchmark::kMillisecond);
}

/// Saves a text beside the program.
fs::path saved(const std::string& name, const std::string& text)
{
    const fs::path folder = fs::path(WARPLENS_CLI).parent_path() / "large-inputs";
    fs::create_directories(folder);
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
}

void addSmallInputs()
{
    const fs::path root = WARPLENS_SOURCE_DIR;
    for (const std::string name : {"flat_tile", "scan_tree", "square_tile", "tensor_core_tile", "transposed_operand",
                                   "two_arrays", "three_dimensions", "large_grid"})
        add("fix", root / "tests/fixes/cases" / (name + ".warp"), "--json");
    const fs::path tile = root / "tests/fixes/cases/padding_parameter.warp";
    add("sweep", tile, "PAD=0..63 --json");
    add("compare", tile);
    add("emit", tile);
    for (const std::string name : {"05-padding", "09-time", "12-tensor-tiles"})
        add("lesson", root / "resources/lessons" / (name + ".warplesson"));
}

void addLargeInputs()
{
    const fs::path accesses = saved("2000_accesses.warp", manyAccesses(2000));
    const fs::path product = saved("matrix_product.warp", tiledProduct(4096));
    for (const fs::path& file : {saved("60_arrays.warp", manyArrays(60)), saved("200_buffers.warp", manyBuffers(200)),
                                 saved("256_by_256.warp", wideTile()), accesses, product})
        add("fix", file, "--json");
    add("sweep", saved("stride.warp", stridedLaunch()), "STRIDE=0..1024 --json");
    add("sweep", product, "PAD=0..16 --json");
    for (const char* format : {"--json", "--csv", "--markdown"})
        add("analyze", accesses, format);
    add("compare", accesses, "--csv");
    add("emit", accesses);
    add("lesson", saved("1470_figures.warplesson", longLesson()));
    saved("many.warptimes", manyTimings(100'000));
    add("lesson", saved("100000_timings.warplesson", lessonWithTimings("many.warptimes")));
}

} // namespace

int main(int argc, char** argv)
{
    addSmallInputs();
    addLargeInputs();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
