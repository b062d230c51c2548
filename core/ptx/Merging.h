#pragma once

#include "core/ptx/Builder.h"
#include "core/ptx/Forms.h"

namespace warplens::ptx {

// What ptxas does to loads and stores, as seen in the machine code of CUDA 13.0.

/// The aligned bytes around an access within which ptxas may make one instruction of several.
struct Window {
    int base = 0;
    std::int64_t start = 0;
    int width = 0;
    int elementBytes = 0;

    auto operator<=>(const Window&) const = default;
};

/// Up to four elements and 16 bytes of shared memory, as far as the alignment is proved. In other spaces, and for
/// single bytes, it is just what the access itself covers.
Window windowOf(const Access& access, const AccessForm& form);

/// Makes `member` a part of `merged`, for the record of what became of it.
void recordMerge(Graph& graph, Access& merged, const Step& member);

/// Drops the loads and the parts of vectors that nothing uses, and makes one load of those in a window that always
/// follow the first with no write between them.
void regroupLoads(Graph& graph, const Structure& structure, const std::vector<AccessForm>& forms,
                  const std::vector<bool>& isUsed);

/// Makes one store of those that fill a window, or an aligned half of one, with no other shared access between them.
void mergeStores(Builder& builder, const std::vector<AccessForm>& forms);

} // namespace warplens::ptx
