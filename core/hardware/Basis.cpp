#include "core/hardware/Gpu.h"

namespace warplens {
namespace {

Basis documentedIf(bool isDocumented)
{
    return isDocumented ? Basis::Documented : Basis::Assumed;
}

Basis sharedBasis(const Gpu& gpu, Operation operation, int width)
{
    if (operation != Operation::Load && operation != Operation::Store)
        return Basis::Assumed;
    switch (gpu.sharedRule) {
    case SharedRule::Tesla: return documentedIf(isLoad(operation));
    case SharedRule::Fermi:
    case SharedRule::KeplerWide: return documentedIf(width <= 8);
    case SharedRule::Kepler:
    case SharedRule::Maxwell: return documentedIf(width <= 4);
    case SharedRule::Cdna: return documentedIf(gpu.id == "gfx942" || width <= 4);
    case SharedRule::Cdna4: return documentedIf(isLoad(operation) && width > 4);
    case SharedRule::Rdna3:
    case SharedRule::Rdna4: break;
    }
    return Basis::Assumed;
}

} // namespace

Basis basisOf(const Gpu& gpu, Space space, Operation operation, int width)
{
    const bool isUnmeasured =
        space == Space::Local || operation == Operation::AsyncCopyBypass ||
        (space == Space::Shared && (operation == Operation::AtomicLoop || (isAtomic(operation) && width != 4)));
    if (isUnmeasured)
        return Basis::Assumed;
    if (gpu.capability == 90)
        return Basis::Measured;
    return space == Space::Shared ? sharedBasis(gpu, operation, width) : documentedIf(!gpu.isAmd());
}

std::string_view nameOf(Basis basis)
{
    return basis == Basis::Measured ? "measured" : basis == Basis::Documented ? "documented" : "assumed";
}

} // namespace warplens
