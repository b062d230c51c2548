//@ block 256
//@ grid 6
//@ set n = 5000
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void groups_reduce(int* total, const int* values, int n) {
  __shared__ int partial[16];
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<16>(block);
  int sum = 0;
  for (int i = block.group_index().x * block.size() + block.thread_rank(); i < n; i += gridDim.x * block.size()) sum += values[i];
  sum = cg::reduce(tile, sum, cg::plus<int>());
  if (tile.thread_rank() == 0) partial[tile.meta_group_rank()] = sum;
  block.sync();
  if (tile.meta_group_rank() == 0) {
    sum = cg::reduce(tile, partial[tile.thread_rank()], cg::plus<int>());
    if (tile.thread_rank() == 0) atomicAdd(total, sum);
  }
}
