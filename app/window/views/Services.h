#pragma once

#include "core/hardware/Schedule.h"

namespace warplens::ui {

/// The lanes of each wavefront, pass or transaction of a request, in the order that they are drawn and played.
inline std::vector<LaneMask> servicesOf(const Schedule& schedule)
{
    std::vector<LaneMask> services;
    for (const Phase& phase : schedule.phases) {
        for (const Wavefront& wavefront : phase.wavefronts) {
            LaneMask& lanes = services.emplace_back();
            for (const BankCell& cell : wavefront.cells)
                lanes |= cell.lanes;
        }
    }
    for (const Transaction& transaction : schedule.transactions)
        services.push_back(transaction.lanes);
    return services;
}

} // namespace warplens::ui
