#include "tests/support/MeasuredRequests.h"

#include "tests/support/Sketches.h"

#include <algorithm>
#include <sstream>

namespace warplens::test {
namespace {

Operation operationOf(const std::string& kind)
{
    if (kind.ends_with("load") || kind.ends_with("store"))
        return kind.ends_with("load") ? Operation::Load : Operation::Store;
    if (kind.starts_with("shared_atomic"))
        return kind.ends_with("one") ? Operation::AtomicIncrement : Operation::Atomic;
    return kind.starts_with("ldmatrix") ? Operation::LoadMatrix
           : kind == "stmatrix"         ? Operation::StoreMatrix
                                        : Operation::AsyncCopy;
}

template <typename T>
void readFigure(std::istream& fields, std::optional<T>& figure)
{
    if (std::string word; fields >> word && word != "-")
        figure = static_cast<T>(std::stod(word));
}

} // namespace

std::vector<MeasuredRequest> measuredRequests()
{
    std::vector<MeasuredRequest> all;
    std::istringstream table(dataFile("h200_requests.tsv"));
    std::string line;
    for (std::getline(table, line); std::getline(table, line);) {
        MeasuredRequest& one = all.emplace_back(MeasuredRequest{line});
        std::ranges::replace(line, ',', ' ');
        std::istringstream fields(line);
        fields >> one.kind >> one.width >> std::hex >> one.mask >> std::dec;
        for (std::optional<int>* figure : {&one.transactions, &one.ideal, &one.conflicts, &one.lines})
            readFigure(fields, *figure);
        readFigure(fields, one.cycles);

        Request& request = one.request;
        for (int lane = 0; lane < 32; ++lane)
            fields >> request.address[lane];
        request.space = one.kind.starts_with("global")     ? Space::Global
                        : one.kind.starts_with("constant") ? Space::Constant
                                                           : Space::Shared;
        request.operation = operationOf(one.kind);
        request.width = isMatrix(request.operation) ? 16 : one.width;
        request.active = isMatrix(request.operation) ? firstLanes(8 * one.width) : one.mask;
    }
    return all;
}

} // namespace warplens::test
