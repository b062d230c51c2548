#pragma once

#include "core/program/Instruction.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

namespace warplens::lessons {

/// A byte's value, or kNone if it is unknown.
using MaybeByte = std::int16_t;

/// The bytes that have been written somewhere in a large space.
class SparseBytes {
public:
    void write(std::int64_t offset, std::span<const MaybeByte> bytes)
    {
        while (!bytes.empty()) {
            const std::size_t place = offset & (kPageBytes - 1);
            const std::size_t count = std::min(bytes.size(), kPageBytes - place);
            const auto [page, isNew] = m_pages.try_emplace(offset - static_cast<std::int64_t>(place));
            if (isNew)
                page->second.fill(kUnwritten);
            std::ranges::copy(bytes.first(count), page->second.begin() + place);
            bytes = bytes.subspan(count);
            offset += static_cast<std::int64_t>(count);
        }
    }

    /// A byte that was never written is unknown too.
    MaybeByte at(std::int64_t offset) const
    {
        const auto page = m_pages.find(offset & -static_cast<std::int64_t>(kPageBytes));
        return page == m_pages.end() ? MaybeByte{kNone}
                                     : std::max<MaybeByte>(page->second[offset & (kPageBytes - 1)], kNone);
    }

    bool holdsUnknown() const
    {
        return std::ranges::any_of(m_pages, [](const auto& page) { return std::ranges::contains(page.second, kNone); });
    }

    bool operator==(const SparseBytes&) const = default;

private:
    static constexpr std::size_t kPageBytes = 32;
    static constexpr MaybeByte kUnwritten = kNone - 1;

    std::unordered_map<std::int64_t, std::array<MaybeByte, kPageBytes>> m_pages; ///< By the offset of their start.
};

} // namespace warplens::lessons
