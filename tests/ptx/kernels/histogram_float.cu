//@ block 128
//@ grid 2
//@ data bins[256] = i * 5 % 64
__global__ void histogram_float(float* out, const int* bins, const float* weights) {
  __shared__ float mass[64];
  if (threadIdx.x < 64) mass[threadIdx.x] = 0;
  __syncthreads();
  const int i = blockIdx.x * 128 + threadIdx.x;
  atomicAdd(&mass[bins[i]], weights[i]);
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd(&out[threadIdx.x], mass[threadIdx.x]);
}
