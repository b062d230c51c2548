//@ block 128
//@ grid 4
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
__global__ void cub_scan(int* out, const int* in) {
  using Load = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<int, 128>;
  using Store = cub::BlockStore<int, 128, 4, cub::BLOCK_STORE_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } scratch;
  int items[4];
  Load(scratch.load).Load(in + blockIdx.x * 512, items);
  __syncthreads();
  Scan(scratch.scan).ExclusiveSum(items, items);
  __syncthreads();
  Store(scratch.store).Store(out + blockIdx.x * 512, items);
}
