#include "gpu/emit/LaunchPlan.h"

#include "core/base/Division.h"
#include "gpu/emit/Names.h"

#include <algorithm>

namespace warplens::matching {

LaunchPlan::Allocation allocationFor(const Kernel& kernel, const Analysis& analysis, int buffer, std::string name)
{
    const Buffer& described = kernel.program.buffers[buffer];
    const auto writes = [&](const Access& access) {
        return access.buffer == buffer && !isLoad(access.site(kernel.program).operation);
    };
    // An overrun must stay one, for compute-sanitizer to find in the exported program.
    const std::int64_t reached = std::max<std::int64_t>(analysis.extents[buffer].end, 0);
    LaunchPlan::Allocation allocation{std::move(name), std::min(reached, described.bytes.value_or(reached))};
    if (described.contents && allocation.bytes > 0) {
        const int size = sizeOf(described.contents->type);
        allocation.bytes = roundedUp(allocation.bytes, size);
        allocation.contents = &*described.contents;
        allocation.isRestored = described.space == Space::Global && std::ranges::any_of(analysis.accesses, writes);
    }
    return allocation;
}

LaunchPlan planCompiledLaunch(const Kernel& kernel, const Analysis& analysis)
{
    const Program& program = kernel.program;
    Names names;
    LaunchPlan plan;
    std::vector<bool> isArgument(program.buffers.size());
    const auto fieldFor = [&](const Argument& value) {
        LaunchPlan::Field field{value.offset, std::min(value.bytes, sizeOf(value.type)), kNone, value.bits.value_or(0)};
        if (value.buffer != kNone) {
            isArgument[value.buffer] = true;
            field.allocation = static_cast<int>(plan.allocations.size());
            plan.allocations.push_back(
                allocationFor(kernel, analysis, value.buffer, names.claim(program.buffers[value.buffer].name)));
        }
        return field;
    };
    for (const Argument& argument : program.arguments) {
        LaunchPlan::Argument given{argument.name, argument.bytes};
        if (argument.members.empty())
            given.fields.push_back(fieldFor(argument));
        std::ranges::transform(argument.members, std::back_inserter(given.fields), fieldFor);
        plan.arguments.push_back(std::move(given));
    }

    // The module brings its own variables. They need filling only if a setting describes them or the kernel alters
    // them.
    for (int buffer = 0; buffer < std::ssize(program.buffers); ++buffer) {
        const Buffer& variable = program.buffers[buffer];
        if (isArgument[buffer] || (variable.space != Space::Global && variable.space != Space::Constant))
            continue;
        LaunchPlan::Allocation allocation = allocationFor(kernel, analysis, buffer, names.claim(variable.name));
        allocation.symbol = variable.name;
        const auto& settings = kernel.settings.data;
        const bool isSet = std::ranges::contains(settings, variable.name, &DataSetting::name);
        if (allocation.contents != nullptr && (isSet || allocation.isRestored))
            plan.allocations.push_back(std::move(allocation));
    }

    const auto dynamic = std::ranges::find_if(program.buffers, &Buffer::isDynamic);
    if (kernel.settings.sharedBytes)
        plan.dynamicSharedBytes = kernel.settings.sharedBytes->value;
    else if (dynamic != program.buffers.end())
        plan.dynamicSharedBytes = std::max<std::int64_t>(analysis.sharedBytes - dynamic->offset, 0);
    return plan;
}

} // namespace warplens::matching
