//@ block 256
//@ grid 4
//@ set width = 1500
__global__ void rms_norm(float* out, const float* in, const float* gain, int width) {
  __shared__ float partial[32], mean, scale;
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) {
    const float v = in[blockIdx.x * width + i];
    sum += v;
    squares += v * v;
  }
  for (int d = 16; d; d /= 2) sum += __shfl_down_sync(~0u, sum, d), squares += __shfl_down_sync(~0u, squares, d);
  if (lane == 0) partial[2 * warp] = sum, partial[2 * warp + 1] = squares;
  __syncthreads();
  if (threadIdx.x == 0) {
    sum = squares = 0;
    for (int w = 0; w < blockDim.x / 32; ++w) sum += partial[2 * w], squares += partial[2 * w + 1];
    mean = sum / width;
    scale = rsqrtf(squares / width + 1e-5f);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[blockIdx.x * width + i] = (in[blockIdx.x * width + i] - mean) * scale * gain[i];
}
