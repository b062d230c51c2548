#include "core/ptx/Merging.h"

#include <algorithm>

namespace warplens::ptx {

Window windowOf(const Access& access, const AccessForm& form)
{
    const int own = access.transfer.width;
    const int width = std::min(form.alignment, 4 * access.elementBytes);
    if (access.space != Space::Shared || access.isGeneric || access.elementBytes == 1 || width <= own ||
        form.offset % own != 0)
        return {form.base, form.offset, own, access.elementBytes};
    return {form.base, form.offset & -width, width, access.elementBytes};
}

void recordMerge(Graph& graph, Access& merged, const Step& member)
{
    if (merged.merged.empty() || merged.merged.back() != member.statement)
        merged.merged.push_back(member.statement);
    const int origin = graph.accessOf(member).origin;
    if (merged.space == Space::Shared && origin != merged.origin && origin != kNone && merged.origin != kNone)
        graph.joinedVariables.emplace_back(merged.origin, origin);
}

} // namespace warplens::ptx
