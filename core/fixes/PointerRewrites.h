#pragma once

#include "core/fixes/RewriteSubject.h"

// These pass the address of each access through a function, so they work whatever led to that address.

namespace warplens::fixes {

/// *tile_at(&row[c], tile), if the array's name is known at every access.
std::optional<Rewrite> mapPointers(const RewriteSubject& subject);

/// *tile_at(&p[i]), which XORs the bits of the address itself and so aligns the array.
std::optional<Rewrite> mapAddresses(const RewriteSubject& subject);

} // namespace warplens::fixes
