//@ kernel reduce_unrolled<256>
//@ block 256
//@ grid 4
//@ shared 1024
#include <stdio.h>
#include <vector>
template <unsigned Threads> __global__ void reduce_unrolled(int* sums, const int* values) {
  extern __shared__ int partial[];
  const unsigned t = threadIdx.x, i = blockIdx.x * Threads * 2 + t;
  partial[t] = values[i] + values[i + Threads];
  __syncthreads();
  for (unsigned live = Threads / 2; live >= 32; live /= 2) {
    if (t < live) partial[t] += partial[t + live];
    __syncthreads();
  }
  if (t < 32) {
    int sum = partial[t];
    for (int live = 16; live > 0; live /= 2) {
      if (t < live) sum += partial[t + live];
      __syncwarp();
      if (t < live) partial[t] = sum;
      __syncwarp();
    }
    if (t == 0) sums[blockIdx.x] = sum;
  }
}

int main() {
  std::vector<int> values(2048, 1);
  int *in, *out;
  cudaMalloc(&in, values.size() * sizeof(int));
  cudaMalloc(&out, 4 * sizeof(int));
  cudaMemcpy(in, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  reduce_unrolled<256><<<4, 256, 1024>>>(out, in);
  printf("%s\n", cudaGetErrorString(cudaDeviceSynchronize()));
}
