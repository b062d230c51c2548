//@ block 128
//@ grid 2
//@ set tiles = 5
#include <cuda_pipeline.h>
__global__ void async_pipeline(float* out, const float* in, int tiles) {
  __shared__ __align__(16) float stages[2][512];
  __shared__ float edges[2][128];
  const int t = threadIdx.x;
  in += blockIdx.x * tiles * 512;
  auto fetch = [&](int tile) {
    __pipeline_memcpy_async(&stages[tile % 2][t * 4], in + tile * 512 + t * 4, 16);
    __pipeline_memcpy_async(&edges[tile % 2][t], in + tile * 512 + t, 4);
    __pipeline_commit();
  };
  fetch(0);
  float sum = 0;
  for (int tile = 0; tile < tiles; ++tile) {
    if (tile + 1 < tiles) fetch(tile + 1);
    else __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    sum += stages[tile % 2][t * 2] * stages[tile % 2][t * 2 + 1] + edges[tile % 2][127 - t];
    __syncthreads();
  }
  out[blockIdx.x * 128 + t] = sum;
}
