#include "core/sketch/lowering/Intrinsics.h"

#include <algorithm>

namespace warplens::sketch {

const std::vector<Intrinsic>& allIntrinsics()
{
    static const std::vector<Intrinsic> table = [] {
        std::vector<Intrinsic> all;
        addMemoryIntrinsics(all);
        addWarpIntrinsics(all);
        addMathIntrinsics(all);
        return all;
    }();
    return table;
}

const Intrinsic* findIntrinsic(std::string_view name)
{
    const auto found = std::ranges::find(allIntrinsics(), name, &Intrinsic::name);
    return found == allIntrinsics().end() ? nullptr : &*found;
}

} // namespace warplens::sketch
