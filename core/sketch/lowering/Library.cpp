#include "core/sketch/lowering/Library.h"

#include <algorithm>
#include <array>

namespace warplens::sketch {
namespace {

// clang-format off
constexpr auto kEntries = std::to_array<LibraryEntry>({
    {"swizzle", "CuTe's Swizzle<B, M, S>: XORs B bits of the offset, from bit M up, with those S places higher.",
     R"(template <class T> auto swizzle(int B, int M, int S, T offset) {
            auto bits = ((offset & 0) + 1 << B) - 1 << M + max(S, 0);
            return offset ^ (S < 0 ? (offset & bits) << -S : (offset & bits) >> S); })"},

    {"__shfl", "The value in another lane.",
     R"(template <class T> T __shfl(T value, int from, int width = warpSize) {
            return __value_in_lane(value, (lane & -width) | (from & width - 1)); })"},
    {"__shfl_up", "The value in a lower lane.",
     R"(template <class T> T __shfl_up(T value, unsigned delta, int width = warpSize) {
            delta &= warpSize - 1;
            return __value_in_lane(value, (lane & width - 1) >= delta ? lane - delta : lane); })"},
    {"__shfl_down", "The value in a higher lane.",
     R"(template <class T> T __shfl_down(T value, unsigned delta, int width = warpSize) {
            delta &= warpSize - 1;
            return __value_in_lane(value, (lane & width - 1) + delta < width ? lane + delta : lane); })"},
    {"__shfl_xor", "The value in the lane whose number differs by these bits.",
     R"(template <class T> T __shfl_xor(T value, int bits, int width = warpSize) {
            int other = lane ^ (bits & warpSize - 1);
            return __value_in_lane(value, other <= (lane | width - 1) ? other : lane); })"},
    {"__shfl_sync", "The value in another lane.",
     R"(template <class T> T __shfl_sync(size_t mask, T value, int from, int width = warpSize) {
            return __shfl(value, from, width); })"},
    {"__shfl_up_sync", "The value in a lower lane.",
     R"(template <class T> T __shfl_up_sync(size_t mask, T value, unsigned delta, int width = warpSize) {
            return __shfl_up(value, delta, width); })"},
    {"__shfl_down_sync", "The value in a higher lane.",
     R"(template <class T> T __shfl_down_sync(size_t mask, T value, unsigned delta, int width = warpSize) {
            return __shfl_down(value, delta, width); })"},
    {"__shfl_xor_sync", "The value in the lane whose number differs by these bits.",
     R"(template <class T> T __shfl_xor_sync(size_t mask, T value, int bits, int width = warpSize) {
            return __shfl_xor(value, bits, width); })"},

    {"__activemask", "The lanes that run this together.", "auto __activemask() { return __lanes_where(true); }"},
    {"__any", "Whether the predicate holds in any active lane.",
     "int __any(bool predicate) { return __lanes_where(predicate) != 0; }"},
    {"__all", "Whether the predicate holds in all active lanes.",
     "int __all(bool predicate) { return __lanes_where(!predicate) == 0; }"},
    {"__ballot_sync", "The lanes of the mask whose predicate holds.",
     "auto __ballot_sync(size_t mask, bool predicate) { auto lanes = __ballot(predicate); return lanes &= mask; }"},
    {"__any_sync", "Whether the predicate holds in any lane of the mask.",
     "int __any_sync(size_t mask, bool predicate) { return (__lanes_where(predicate) & mask) != 0; }"},
    {"__all_sync", "Whether the predicate holds in all lanes of the mask.",
     "int __all_sync(size_t mask, bool predicate) { return !__any_sync(mask, !predicate); }"},
    {"__uni_sync", "Whether the predicate is the same in all lanes of the mask.",
     "int __uni_sync(size_t mask, bool predicate) { return __all_sync(mask, predicate) | !__any_sync(mask, predicate); }"},
    {"__match_any_sync", "The lanes of the mask that have the same value.",
     R"(template <class T> auto __match_any_sync(size_t mask, T value) {
            auto lanes = __lanes_with_same(value);
            return lanes &= mask; })"},
    {"__match_all_sync", "The mask if all its lanes have the same value, and otherwise 0.",
     R"(template <class T> auto __match_all_sync(size_t mask, T value, int* agree) {
            auto lanes = __match_any_sync(mask, value);
            bool areSame = lanes == (__activemask() & mask);
            *agree = areSame;
            return areSame ? lanes : 0; })"},
    {"__syncthreads_count", "Waits for the block, and counts the threads whose predicate holds.",
     "int __syncthreads_count(bool predicate) { __syncthreads(); return __unknown(); }"},
    {"__syncthreads_or", "Waits for the block, and says whether the predicate holds in any thread.",
     "int __syncthreads_or(bool predicate) { return __syncthreads_count(predicate) != 0; }"},
    {"__syncthreads_and", "Waits for the block, and says whether the predicate holds in all threads.",
     "int __syncthreads_and(bool predicate) { return __syncthreads_count(!predicate) == 0; }"},
    {"__lane_id", "The lane.", "unsigned __lane_id() { return lane; }"},

    {"__mul24", "The product of the low 24 bits of each.",
     "int __mul24(int x, int y) { return (x << 8 >> 8) * (y << 8 >> 8); }"},
    {"__umul24", "The product of the low 24 bits of each.",
     "unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }"},
    {"__ffs", "The place of the lowest bit that is 1, counted from 1; 0 for none.",
     "int __ffs(unsigned x) { return 32 - __clz(x & -x); }"},
    {"__ffsll", "The place of the lowest bit that is 1, counted from 1; 0 for none.",
     "int __ffsll(size_t x) { return 64 - __clzll(x & -x); }"},
    {"__sad", "|x - y| + z", "unsigned __sad(int x, int y, unsigned z) { return max(x, y) - min(x, y) + z; }"},
    {"__usad", "|x - y| + z",
     "unsigned __usad(unsigned x, unsigned y, unsigned z) { return max(x, y) - min(x, y) + z; }"},
    {"__funnelshift_l", "The high half of high:low, shifted left.",
     R"(unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
            return ((size_t)high << 32 | low) << (shift & 31) >> 32; })"},
    {"__funnelshift_r", "The low half of high:low, shifted right.",
     R"(unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
            return ((size_t)high << 32 | low) >> (shift & 31); })"},
    {"__byte_perm", "Four of the eight bytes of y:x, chosen by the four low digits of the selector.",
     R"(unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
            size_t all = (size_t)y << 32 | x;
            return (all >> (selector & 7) * 8 & 255) | (all >> (selector >> 4 & 7) * 8 & 255) << 8 |
                   (all >> (selector >> 8 & 7) * 8 & 255) << 16 | (all >> (selector >> 12 & 7) * 8 & 255) << 24; })"},
    {"clamp", "The nearest value from low to high.",
     "template <class T, class L, class H> auto clamp(T x, L low, H high) { return min(max(x, low), high); }"},
    {"swap", "Exchanges two values.", "template <class T> void swap(T& a, T& b) { T first = a; a = b; b = first; }"},
    {"__cvta_generic_to_shared", "The offset of an address in shared memory.",
     "size_t __cvta_generic_to_shared(const void* address) { return (unsigned)(size_t)address; }"},

    {"round", "Rounds to the nearest whole number, and halves away from zero.",
     "double round(double x) { double whole = trunc(x); return whole + trunc(2 * (x - whole)); }"},
    {"roundf", "Rounds to the nearest whole number, and halves away from zero.",
     "float roundf(float x) { return round(x); }"},
    {"lroundf", "Rounds to the nearest whole number, and halves away from zero.",
     "long lroundf(float x) { return round(x); }"},
    {"lrintf", "Rounds to the nearest whole number, and halves to the even one.",
     "long lrintf(float x) { return rintf(x); }"},
    {"fmodf", "The remainder of x / y; unknown if the quotient passes 2^24.",
     R"(float fmodf(float x, float y) {
            double times = trunc((double)x / y);
            return fabs(times) < 0x1p24 ? x - times * y : __unknown(); })"},
    {"__saturatef", "The nearest value from 0 to 1.",
     "float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }"},
    {"exp2", "2 to the power of x; unknown unless x is a whole number from 0 to 63.",
     "double exp2(double x) { return x == ((int)x & 63) ? (double)(1ull << (int)x) : __unknown(); }"},
    {"exp2f", "2 to the power of x; unknown unless x is a whole number from 0 to 63.",
     "float exp2f(float x) { return exp2(x); }"},
    {"pow", "x to the power of y; unknown unless x is 2 and y a whole number from 0 to 63.",
     "double pow(double x, double y) { return x == 2 ? exp2(y) : __unknown(); }"},
    {"powf", "x to the power of y; unknown unless x is 2 and y a whole number from 0 to 63.",
     "float powf(float x, float y) { return pow(x, y); }"},
    {"log2", "The binary logarithm; unknown unless x is a power of 2.",
     "double log2(double x) { int bit = 63 - __clzll(x); return x == exp2(bit) ? bit : __unknown(); }"},
    {"log2f", "The binary logarithm; unknown unless x is a power of 2.", "float log2f(float x) { return log2(x); }"},

    {"thread_block", "The block as a cooperative group.",
     R"(struct thread_block {
            void sync() { __syncthreads(); }
            unsigned thread_rank() { return tid; }
            unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
            unsigned num_threads() { return size(); }
            dim3 thread_index() { return threadIdx; }
            dim3 group_index() { return blockIdx; }
            dim3 group_dim() { return blockDim; }
            dim3 dim_threads() { return blockDim; } };)"},
    {"this_thread_block", "The block as a cooperative group.", "thread_block this_thread_block() { return {}; }"},
    {"thread_block_tile", "Consecutive lanes as a cooperative group.",
     R"(struct thread_block_tile {
            unsigned count;
            size_t lanes() { return ~0ull >> 64 - count << (lane & -count); }
            void sync() { __syncwarp(lanes()); }
            unsigned thread_rank() { return tid & count - 1; }
            unsigned size() { return count; }
            unsigned num_threads() { return count; }
            unsigned meta_group_rank() { return tid / count; }
            unsigned meta_group_size() { return (this_thread_block().size() + count - 1) / count; }
            unsigned ballot(bool predicate) { return __ballot_sync(lanes(), predicate) >> (lane & -count); }
            int any(bool predicate) { return __any_sync(lanes(), predicate); }
            int all(bool predicate) { return __all_sync(lanes(), predicate); }
            template <class T> T shfl(T value, int from) { return __shfl(value, from, count); }
            template <class T> T shfl_up(T value, int delta) { return __shfl_up(value, delta, count); }
            template <class T> T shfl_down(T value, int delta) { return __shfl_down(value, delta, count); }
            template <class T> T shfl_xor(T value, int bits) { return __shfl_xor(value, bits, count); } };)"},
    {"tiled_partition", "Splits the block into groups of N consecutive lanes.",
     R"(template <unsigned N, class Group> thread_block_tile tiled_partition(Group group) {
            static_assert(N <= warpSize, "a sketch has no tiles larger than a warp");
            return {N}; })"},
    {"sync", "Waits for all threads of a cooperative group.",
     "template <class Group> void sync(Group group) { group.sync(); }"},
});
// clang-format on

} // namespace

std::span<const LibraryEntry> libraryEntries()
{
    return kEntries;
}

const LibraryEntry* findLibraryEntry(std::string_view name)
{
    const auto* found = std::ranges::find(kEntries, name, &LibraryEntry::name);
    return found == kEntries.end() ? nullptr : found;
}

} // namespace warplens::sketch
