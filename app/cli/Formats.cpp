#include "app/cli/Formats.h"

#include "core/report/Markdown.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {

void addFormatFlags(CLI::App& command, Formats& formats)
{
    CLI::Option* json = command.get_option("--json");
    CLI::Option* csv = command.add_flag("--csv", formats.csv, "Write the table as CSV")->excludes(json);
    command.add_flag("--markdown", formats.markdown, "Write Markdown, for a forum or a pull request")
        ->excludes(json, csv);
}

void printPage(const Formats& formats, const std::function<void(Page&)>& write)
{
    Markdown markdown;
    Terminal terminal = newPage();
    Page& page = formats.markdown ? static_cast<Page&>(markdown) : terminal;
    write(page);
    print(page.text());
}

} // namespace warplens::cli
