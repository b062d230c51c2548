#include "app/cli/Sampling.h"

#include "app/cli/Command.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {

void Sampling::addTo(CLI::App& command)
{
    constexpr int kDefaultBlocks = 256;
    command.add_option("--sample", m_blocks, "Estimate from N blocks (256) where exactness would take more")
        ->expected(0, 1)
        ->default_str(std::to_string(kDefaultBlocks))
        ->check(between(1, INT64_MAX))
        ->type_name("[N]");
}

} // namespace warplens::cli
