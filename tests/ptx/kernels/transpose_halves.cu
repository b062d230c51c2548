//@ block 32 8
//@ grid 2 2
//@ set n = 128
#include <cuda_bf16.h>
__global__ void transpose_halves(__nv_bfloat16* out, const __nv_bfloat16* in, int n) {
  __shared__ __nv_bfloat16 tile[64][66];
  for (int y = threadIdx.y; y < 64; y += 8)
    for (int j = 0; j < 2; ++j) tile[y][2 * threadIdx.x + j] = in[(blockIdx.y * 64 + y) * n + blockIdx.x * 64 + 2 * threadIdx.x + j];
  __syncthreads();
  for (int y = threadIdx.y; y < 64; y += 8)
    for (int j = 0; j < 2; ++j) out[(blockIdx.x * 64 + y) * n + blockIdx.y * 64 + 2 * threadIdx.x + j] = tile[2 * threadIdx.x + j][y];
}
