#include "core/load/Kernel.h"

#include "core/execution/Plan.h"

namespace warplens {

const Plan& Kernel::plan() const
{
    std::call_once(planned->once, [this] { planned->plan = std::make_shared<const Plan>(program); });
    return *planned->plan;
}

} // namespace warplens
