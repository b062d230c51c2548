#include "core/ptx/Translation.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {
namespace {

/// Waits, commits and fences of the asynchronous instructions. They touch no memory themselves.
bool onlyOrders(const Mnemonic& mnemonic)
{
    return mnemonic.isAnyOf({"cp", "wgmma", "tcgen05"}) &&
           std::ranges::any_of(mnemonic.suffixes(), [](std::string_view suffix) {
               return suffix.starts_with("wait") || suffix.starts_with("fence") || suffix == "commit_group";
           });
}

bool isPlainAccess(const Mnemonic& mnemonic)
{
    if (mnemonic.is("cp"))
        return mnemonic.hasAnyOf({"ca", "cg"});
    if (mnemonic.isAnyOf({"ldmatrix", "stmatrix"}))
        return mnemonic.has("m8n8") && mnemonic.typeName() == "b16";
    const bool has32Bytes = (mnemonic.has("v8") && bitsOfType(mnemonic.typeName()) == 32) ||
                            (mnemonic.has("v4") && bitsOfType(mnemonic.typeName()) == 64);
    return mnemonic.isAnyOf({"ld", "ldu", "st", "atom", "red"}) && !has32Bytes &&
           !mnemonic.hasAnyOf({"async", "bulk", "shared::cluster"});
}

bool touchesMemory(const Mnemonic& mnemonic)
{
    return mnemonic.isAnyOf({"ld",
                             "ldu",
                             "st",
                             "atom",
                             "red",
                             "cp",
                             "ldmatrix",
                             "stmatrix",
                             "wgmma",
                             "tcgen05",
                             "mbarrier",
                             "tex",
                             "tld4",
                             "suld",
                             "sust",
                             "sured",
                             "multimem",
                             "tensormap",
                             "prefetch",
                             "prefetchu",
                             "mapa",
                             "alloca",
                             "clusterlaunchcontrol"});
}

std::string nameOf(const Mnemonic& mnemonic)
{
    std::string name(mnemonic.opcode());
    for (const std::string_view suffix :
         {"reduce", "async", "bulk", "tensor", "mbarrier", "mma_async", "shared::cluster"})
        if (mnemonic.has(suffix))
            name += fmt::format(".{}", suffix);
    return name;
}

/// The space of address operand number `index`. A copy names its target's space first, and its barrier is shared.
std::optional<Space> spaceOf(const Mnemonic& mnemonic, int index)
{
    if (mnemonic.isAnyOf({"tex", "tld4", "suld", "sust", "sured", "multimem"}))
        return Space::Global;
    if (index > 1 || mnemonic.isAnyOf({"mbarrier", "wgmma", "tcgen05", "mapa"}))
        return Space::Shared;
    std::vector<Space> named;
    for (const std::string_view suffix : mnemonic.suffixes())
        if (suffix == "global" || suffix.starts_with("shared"))
            named.push_back(suffix == "global" ? Space::Global : Space::Shared);
    return named.empty() ? std::nullopt : std::optional(named[std::min<std::size_t>(index, named.size() - 1)]);
}

void list(Translation& t, Operand address, int index, bool writes)
{
    const Access access{.transfer = {.operation = writes ? Operation::Store : Operation::Load},
                        .space = t.mnemonic.is("alloca") ? Space::Local : spaceOf(t.mnemonic, index),
                        .notModelled = nameOf(t.mnemonic)};
    t.b.add({.in = {address}, .target = t.b.addAccess(access)}, Step::Role::NotModelled);
}

void listAddresses(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    int listed = 0;
    for (int index = 0; index < t.operandCount(); ++index) {
        const Term& term = t.operand(index);
        // The tensor cores find their shared operands through descriptors, and mapa hands out another block's array.
        const bool isHandle = (mnemonic.isAnyOf({"wgmma", "tcgen05"}) && t.frame.registerBytes(term) == 8) ||
                              (mnemonic.is("mapa") && index == 1);
        const bool writes = !isHandle && !mnemonic.opcode().starts_with("prefetch") &&
                            (index == 0 || mnemonic.isAnyOf({"mbarrier", "atom"}) || listed > 1);
        if (term.isAddress() || isHandle)
            list(t, t.frame.baseOf({.kind = Term::Kind::Address, .name = term.name}), listed++, writes);
    }
    if (listed == 0)
        list(t, number(0), 0, false);
}

} // namespace

bool translateNotModelled(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    if (onlyOrders(mnemonic)) {
        t.b.fence();
        return true;
    }
    if (!touchesMemory(mnemonic) || isPlainAccess(mnemonic))
        return false;
    listAddresses(t);
    if (mnemonic.is("mbarrier"))
        t.b.graph().racesUnchecked = "it synchronises with mbarrier";
    // Every wait ends in time, and the code that repeats it makes no other access.
    if (mnemonic.is("mbarrier") && mnemonic.hasAnyOf({"try_wait", "test_wait"}))
        t.out(number(1), Type::U32);
    else if (t.operandCount() > 0 && !t.operand(0).isAddress())
        t.outUnknown();
    return true;
}

} // namespace warplens::ptx
