#include "core/ptx/Forms.h"

#include <algorithm>
#include <set>

namespace warplens::ptx {
namespace {

/// The most instructions that a loop was seen to grow to when it was unrolled completely.
constexpr std::int64_t kLargestUnrolled = 600;

bool isUnrolledCompletely(const Graph& graph, const Loop& loop, std::optional<std::int64_t> iterations)
{
    const Block& block = graph.blocks[loop.first];
    if (!iterations || loop.first != loop.last || block.forbidsUnrolling ||
        std::ssize(block.steps) > 8 * kLargestUnrolled)
        return false;
    std::set<const Statement*> statements;
    for (const Step& step : block.steps)
        statements.insert(step.statement);
    return *iterations * std::ssize(statements) <= kLargestUnrolled;
}

/// nvcc's pointer stands in the middle of the offsets that one iteration reaches, or at the last of them if the index
/// has a constant part.
std::int64_t pointerOffset(const std::vector<AccessForm*>& accesses)
{
    std::set<std::int64_t> offsets;
    for (const AccessForm* form : accesses)
        offsets.insert(form->stepping->firstOffset);
    if (accesses.front()->stepping->startsAtArray)
        return 0;
    return *offsets.begin() == 0 ? *std::next(offsets.begin(), std::ssize(offsets) / 2) : *offsets.rbegin();
}

void refineStepped(const Graph& graph, const Structure& structure, bool asNvcc, std::vector<AccessForm>& forms)
{
    std::map<int, std::vector<AccessForm*>> byWalk;
    for (AccessForm& form : forms)
        if (form.stepping)
            byWalk[form.stepping->walk].push_back(&form);
    for (const auto& [walk, accesses] : byWalk) {
        const AccessForm::Stepping& stepping = *accesses.front()->stepping;
        const bool isUnrolled = isUnrolledCompletely(graph, structure.loops[stepping.loop], stepping.iterations);
        if (!isUnrolled && !asNvcc)
            continue;
        const std::int64_t pointer = isUnrolled ? 0 : pointerOffset(accesses);
        for (AccessForm* form : accesses) {
            form->offset = form->stepping->firstOffset - pointer;
            form->alignment = std::min(stepping.alignment, 1 << std::min(zerosOf(pointer), 4));
            form->base = walk;
        }
    }
}

/// A vector access would fault if it were not aligned, so ptxas concludes that its base is.
void learnFromVectors(const Graph& graph, std::vector<AccessForm>& forms)
{
    std::map<int, int> alignmentOf;
    for (std::size_t access = 0; access < forms.size(); ++access)
        if (const int width = graph.accesses[access].transfer.width; forms[access].offset % width == 0)
            alignmentOf[forms[access].base] = std::max(alignmentOf[forms[access].base], width);
    for (AccessForm& form : forms)
        form.alignment = std::max(form.alignment, alignmentOf[form.base]);
}

} // namespace

void refineAlignments(const Graph& graph, const Structure& structure, bool asNvcc, std::vector<AccessForm>& forms)
{
    refineStepped(graph, structure, asNvcc, forms);
    learnFromVectors(graph, forms);
}

} // namespace warplens::ptx
