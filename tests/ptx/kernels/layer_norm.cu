//@ block 128
//@ grid 6
//@ set width = 1000
#include <cuda_fp16.h>
__device__ float block_sum(float v, float* scratch) {
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor_sync(~0u, v, d);
  __syncthreads();
  if (threadIdx.x % 32 == 0) scratch[threadIdx.x / 32] = v;
  __syncthreads();
  return scratch[0] + scratch[1] + scratch[2] + scratch[3];
}
__global__ void layer_norm(half2* out, const half2* in, const half2* gain, int width) {
  __shared__ float scratch[4];
  in += blockIdx.x * width;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < width; i += 128) {
    const float2 v = __half22float2(in[i]);
    sum += v.x + v.y;
    squares += v.x * v.x + v.y * v.y;
  }
  const float mean = block_sum(sum, scratch) / (2 * width);
  const float scale = rsqrtf(block_sum(squares, scratch) / (2 * width) - mean * mean);
  for (int i = threadIdx.x; i < width; i += 128)
    out[blockIdx.x * width + i] = (in[i] - __float2half2_rn(mean)) * __float2half2_rn(scale) * gain[i];
}
