//@ block 128
//@ grid 3
//@ set taps = 37
//@ set n = 1900
__global__ void fir_filter(float* out, const float* in, const float* weights, int taps, int n) {
  __shared__ float window[512 + 64], near[64];
  for (int i = threadIdx.x; i < 512 + taps; i += 128) window[i] = in[blockIdx.x * 512 + i];
  if (threadIdx.x < taps) near[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  float sums[4] = {};
  for (int k = 0; k < taps; ++k)
    for (int j = 0; j < 4; ++j) sums[j] += near[k] * window[threadIdx.x * 4 + j + k];
  for (int j = 0; j < 4; ++j)
    if (blockIdx.x * 512 + threadIdx.x * 4 + j < n) out[blockIdx.x * 512 + threadIdx.x * 4 + j] = sums[j];
}
