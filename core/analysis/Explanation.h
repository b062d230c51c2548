#pragma once

#include "core/analysis/Inspection.h"

namespace warplens {

/// A word or two for an access or a request: "clean", "8-way", "4 sectors", "unknown".
struct Badge {
    enum class Tone {
        Cost,        ///< Coloured by `severity`.
        Provisional, ///< It has a severity, but rests on an assumption or a sample, and must not look clean.
        Neutral,     ///< It has no figures.
    };

    std::string text;
    Tone tone = Tone::Cost;
    float severity = 1;
};

/// For the access's worst request.
Badge badgeOf(const Kernel& kernel, const Access& access);

enum class Cause {
    None,
    Broadcast,
    WidePhases,
    Pairing, // nothing to fix
    Stride,
    RowPitch,
    WarpSpansRows,
    StructFields,
    MisalignedStart,
    OneBroadcastAStep,
    SameWordAtomics,
    Order,
    Scattered,
    NoRequest,
    Unknown,
};

/// Plain text, computed from the addresses of the selected request.
struct Explanation {
    Badge badge; ///< For that request.
    Cause cause = Cause::None;
    std::string verdict; ///< What happens.
    std::string reason;  ///< Why, naming real lanes and banks.
    std::string remark;  ///< What else to know, such as why a profiler may disagree; often empty.
};

Explanation explain(const Kernel& kernel, const Access& access, const Inspection& inspection);

/// Lines that lead from the formula to the bank or sector of one thread, given by its flat index.
std::vector<std::string> traceThread(const Kernel& kernel, const Access& access, const Inspection& inspection,
                                     int thread);

} // namespace warplens
