#pragma once

#include "core/hardware/Gpu.h"
#include "core/hardware/Request.h"

namespace warplens {

constexpr int kWordBytes = 4;

/// How shared memory is divided. Both counts are powers of two.
struct BankLayout {
    int banks = 32;
    int bankShift = 2; ///< The next bank starts 1 << bankShift bytes on.
    int rowShift = 7;  ///< In one wavefront, a bank serves its part of one row of 1 << rowShift bytes.

    int bankOf(std::int64_t address) const { return static_cast<int>(address >> bankShift & (banks - 1)); }
    std::int64_t rowOf(std::int64_t address) const { return address >> rowShift; }
};

BankLayout bankLayoutOf(const Gpu& gpu, Operation operation = Operation::Load);

/// Groups of lanes that the hardware serves together, idle lanes included. Only lanes of one phase can conflict.
struct Phases {
    std::array<LaneMask, 16> lanes{};
    int count = 0;
    bool arePaired = false; ///< Neighbouring lanes share addresses, which made the phases twice as large.

    const LaneMask* begin() const { return lanes.data(); }
    const LaneMask* end() const { return lanes.data() + count; }
};

Phases phasesOf(const Request& request, const Gpu& gpu);

/// Whether lanes that want one word are served together, which is so for everything but most atomics.
bool mergesLanes(Operation operation, const Gpu& gpu);

} // namespace warplens
