#pragma once

#include "core/fixes/Layout.h"
#include "core/fixes/Patch.h"
#include "core/fixes/Uses.h"
#include "core/source/Settings.h"

namespace warplens::fixes {

/// An array, and where the text uses it.
struct ArrayInText {
    Buffer buffer; ///< With `bytes` known, even where the text gives no size.
    ArrayUses uses;
};

/// One way to write a layout into the text. None is right until it has been proved.
struct Rewrite {
    /// What it changes, which decides whether it also moves the accesses that no run shows.
    enum class Reach {
        Some,       ///< Only a run can tell.
        Subscripts, ///< Every access that spells out the array's name and all its subscripts.
        All,
    };

    Patch patch;
    Reach reach = Reach::Some;
};

/// The ways to give one layout to some arrays, the smallest edit first. Several arrays take one layout when they are
/// reached through the same text.
std::vector<Rewrite> rewritesFor(const Layout& layout, const std::vector<ArrayInText>& arrays, const Code& code,
                                 const Settings& settings);

} // namespace warplens::fixes
