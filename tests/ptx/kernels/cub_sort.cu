//@ block 64
//@ grid 2
//@ data keys[512] = (i * 7919 + i / 3 * 101) % 4093
#include <cub/block/block_radix_sort.cuh>
__global__ void cub_sort(unsigned* keys) {
  using Sort = cub::BlockRadixSort<unsigned, 64, 4>;
  __shared__ Sort::TempStorage scratch;
  unsigned items[4];
  keys += blockIdx.x * 256;
  for (int i = 0; i < 4; ++i) items[i] = keys[threadIdx.x * 4 + i];
  Sort(scratch).SortBlockedToStriped(items, 0, 12);
  for (int i = 0; i < 4; ++i) keys[i * 64 + threadIdx.x] = items[i];
}
