//@ block 128
//@ grid 25
//@ set rows = 99
//@ data starts[100] = i * 70 + i * i % 61
//@ data columns[7100] = (i * 3 + i / 70) % 900
__global__ void spmv_warps(float* y, const int* starts, const int* columns, const float* values, const float* x, int rows) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  if (row < rows) {
    float sum = 0;
    const int end = starts[row + 1];
    for (int at = starts[row] + lane; at < end; at += 32) sum += values[at] * __ldg(x + columns[at]);
    for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
    if (lane == 0) y[row] = sum;
  }
}
