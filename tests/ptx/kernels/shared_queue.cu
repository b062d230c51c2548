//@ block 96
//@ grid 3
//@ data values[288] = (i * 13 + i / 5) % 23
__global__ void shared_queue(int* out, const int* values) {
  __shared__ int size, queue[96];
  if (threadIdx.x == 0) size = 0;
  __syncthreads();
  const int value = values[blockIdx.x * 96 + threadIdx.x];
  if (value < 9) queue[atomicAdd(&size, 1)] = value;
  __syncthreads();
  if (threadIdx.x < size) out[blockIdx.x * 96 + threadIdx.x] = queue[threadIdx.x];
}
