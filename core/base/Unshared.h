#pragma once

#include "core/base/Division.h"

#include <cstddef>
#include <new>
#include <vector>

namespace warplens {

/// Cores that write within this many bytes of what another core uses take the cache line from it each time.
constexpr std::size_t kCacheLineBytes = 64;

/// Allocates whole cache lines. Small allocations otherwise fill the gaps between those of the `Program`, which every
/// core reads; that can cost all the gain of a second core.
template <typename T>
struct UnsharedAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming): the standard library's name

    UnsharedAllocator() = default;
    template <typename Other>
    explicit UnsharedAllocator(const UnsharedAllocator<Other>&)
    {
    }

    T* allocate(std::size_t count)
    {
        const std::size_t bytes = roundedUp(sizeof(T[1]) * count, kCacheLineBytes);
        return static_cast<T*>(operator new(bytes, std::align_val_t{kCacheLineBytes}));
    }
    void deallocate(T* elements, std::size_t)
    {
        operator delete(static_cast<void*>(elements), std::align_val_t{kCacheLineBytes});
    }
    bool operator==(const UnsharedAllocator&) const = default;
};

/// For what one thread writes at every step while others run the same program.
template <typename T>
using UnsharedVector = std::vector<T, UnsharedAllocator<T>>;

} // namespace warplens
