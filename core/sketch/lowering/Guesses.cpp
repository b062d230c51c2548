#include "core/sketch/lowering/Guesses.h"

#include "core/base/Division.h"
#include "core/base/Wording.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {
namespace {

constexpr std::int64_t kProblemSize = 1024;

/// The last member of a name, in lower case and without underscores.
std::string plainWord(std::string_view name)
{
    std::string word = lowerCase(name.substr(name.rfind('.') + 1));
    std::erase(word, '_');
    return word;
}

bool holdsAny(std::string_view word, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(parts, [&](auto part) { return word.contains(part); });
}

std::int64_t blockSide(std::string_view word, Dim3 block)
{
    if (word.ends_with('y') || holdsAny(word, {"rows", "height"}))
        return block.y;
    return word.ends_with('z')                                   ? block.z
           : holdsAny(word, {"threads"}) && !word.ends_with('x') ? block.count()
                                                                 : block.x;
}

} // namespace

std::int64_t guessValue(std::string_view name, const Target& target, bool isBound)
{
    const std::string word = plainWord(name);
    const std::string whole = lowerCase(name);
    if (holdsAny(word, {"log", "shift", "bits"}))
        return holdsAny(word, {"bank", "warp"}) ? 5 : 1;
    if (holdsAny(word, {"pad", "offset", "start", "begin", "first", "base", "skew"}))
        return 0;
    if (holdsAny(word, {"warps"}) && !holdsAny(word, {"warpsize", "warpsz"}))
        return dividedUp(target.block.count(), target.warpSize);
    if (holdsAny(word, {"warp", "bank"}))
        return target.warpSize;
    if (holdsAny(word, {"perthread", "iter", "repeat", "rounds", "steps", "unroll"}))
        return 4;
    if (holdsAny(word, {"blocks"}) && !holdsAny(word, {"blocksi", "blocksz"}))
        return target.grid.count();
    if (holdsAny(whole, {"block", "threads", "bdim", "tpb"}) || word == "bs")
        return blockSide(word, target.block);
    if (holdsAny(word, {"tile", "pitch"}))
        return guessRowLength(target);
    if (holdsAny(word, {"stride", "step", "radius", "halo"}))
        return 1;
    if (word.starts_with("ld"))
        return 32;
    const bool isSize =
        holdsAny(word, {"size", "count", "num", "len", "width", "height", "rows", "cols", "dim", "total"}) ||
        isOneOf(word, {"n", "m", "w", "h", "nx", "ny", "nz"}) || name == "K";
    if (isSize || isBound)
        return kProblemSize;
    return isOneOf(word, {"i", "j", "k", "x", "y", "z"}) ? 0 : 1;
}

std::string_view guessIndex(std::string_view name)
{
    const std::string word = plainWord(name);
    if (name.contains('.'))
        return "";
    if (isOneOf(word, {"idx", "index", "id", "gid", "tid", "thid", "threadid", "thread"}))
        return "tid";
    if (isOneOf(word, {"lane", "laneid", "laneidx"}))
        return "lane";
    if (isOneOf(word, {"warp", "warpid", "warpidx", "wid"}))
        return "warp";
    if (isOneOf(word, {"tx", "tidx", "col", "column"}))
        return "tx";
    return isOneOf(word, {"ty", "tidy", "row"}) ? "ty" : "";
}

Space guessSpace(std::string_view name)
{
    const std::string word = lowerCase(name);
    const bool isShared = word.starts_with("s_") || word.starts_with("sh_") || word.ends_with("_s") ||
                          word.ends_with("_sh") || holdsAny(word, {"smem", "shmem", "shared"}) ||
                          isOneOf(name, {"s", "sh", "sdata", "sA", "sB", "As", "Bs"});
    return isShared ? Space::Shared : Space::Global;
}

std::int64_t guessRowLength(const Target& target)
{
    return target.block.rank() > 1 ? target.block.x : 32;
}

} // namespace warplens::sketch
