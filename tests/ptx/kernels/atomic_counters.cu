//@ block 128
//@ grid 3
//@ data values[384] = (i * 29 + i / 7) % 97
__global__ void atomic_counters(int* totals, unsigned* bins, float* sums, const int* values) {
  __shared__ int count, sum, largest, flags, lowest[8];
  const int value = values[blockIdx.x * 128 + threadIdx.x];
  if (threadIdx.x == 0) count = sum = largest = flags = 0;
  if (threadIdx.x < 8) lowest[threadIdx.x] = 100;
  __syncthreads();
  if (value % 3 == 0) atomicAdd(&count, 1);
  atomicAdd(&sum, value);
  atomicMax(&largest, value);
  atomicOr(&flags, 1 << value % 32);
  atomicMin(&lowest[value % 8], value);
  atomicAdd(&bins[value], 1);
  atomicAdd(&sums[value / 4], 0.5f);
  if (value > 50) atomicAdd(&totals[0], 2);
  __syncthreads();
  if (threadIdx.x < 8) totals[8 + blockIdx.x * 8 + threadIdx.x] = count + sum + largest + flags + lowest[threadIdx.x];
}
