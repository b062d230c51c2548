//@ block 128
//@ grid 4
//@ set rows = 500
//@ data starts[501] = i * 9 + i * i % 7
//@ data columns[4600] = (i * 37 + i / 9) % 500
__global__ void spmv_rows(float* y, const int* starts, const int* columns, const float* values, const float* x, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int at = starts[row]; at < starts[row + 1]; ++at) sum += values[at] * x[columns[at]];
  y[row] = sum;
}
