#include "core/base/Wording.h"
#include "core/report/Reports.h"

#include <fmt/format.h>

#include <set>

namespace warplens {

std::string basisText(const Gpu& gpu)
{
    std::set<Basis> bases;
    for (const Space space : {Space::Shared, Space::Global})
        for (const Operation operation : {Operation::Load, Operation::Store})
            for (const int width : {4, 8, 16})
                bases.insert(basisOf(gpu, space, operation, width));
    return std::string(nameOf(*bases.begin())) + (bases.size() > 1 ? ", partly assumed" : "");
}

void printGpus(Page& page)
{
    std::vector<Page::Row> rows{{{"id"}, {"family"}, {"lanes"}, {"banks"}, {"shared"}, {"rules"}, {"products"}}};
    for (const Gpu& gpu : allGpus())
        rows.push_back({{std::string(gpu.id), Ink::Bold},
                        {std::string(gpu.family)},
                        {std::to_string(gpu.lanes)},
                        {std::to_string(bankLayoutOf(gpu).banks)},
                        {byteSize(gpu.maxSharedBytes)},
                        {basisText(gpu)},
                        {shortened(fmt::format("{}", fmt::join(gpu.products, ", ")), 40)}});
    page.table(rows, "llrrrll");
}

} // namespace warplens
