#pragma once

#include "core/source/Outline.h"

#include <set>

namespace warplens {

/// A name that is declared with a type, as it is written.
struct WrittenVariable {
    std::string name; ///< Empty for an argument that has none.
    std::string typeName;
    Span span;
    std::vector<Span> shapeSpans;
    std::size_t declaredBy = 0; ///< The offset in the text from which the name can be used.
};

struct WrittenKernel {
    std::string name; ///< With its namespaces.
    const OutlineItem* item = nullptr;
    std::vector<WrittenVariable> arguments;
};

/// The __global__ functions that the file defines. `spellings` are the words and macros that stand for __global__.
std::vector<WrittenKernel> findKernels(const Outline& outline,
                                       const std::set<std::string_view>& spellings = {"__global__"});

/// Each different way in which the file launches or instantiates a template kernel: "reduce<256>".
std::vector<std::string> findInstances(const Outline& outline, const WrittenKernel& kernel);

/// The __shared__, __constant__ and __device__ variables that are declared in an item.
std::vector<WrittenVariable> findDeviceVariables(const OutlineItem& item);

/// The data members of the struct that a type's text names, if the file defines it and they are all public.
std::vector<std::string> findMemberNames(const Outline& outline, std::string_view typeName);

} // namespace warplens
