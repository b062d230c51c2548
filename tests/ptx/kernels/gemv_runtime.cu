//@ block 64
//@ grid 2
//@ set columns = 150
//@ set chunk = 50
__global__ void gemv_runtime(float* y, const float* a, const float* x, int columns, int chunk) {
  __shared__ float near[64];
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int first = 0; first < columns; first += chunk) {
    if (threadIdx.x < chunk) near[threadIdx.x] = x[first + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < chunk; ++j) sum += a[row * columns + first + j] * near[j];
    __syncthreads();
  }
  y[row] = sum;
}
