//@ block 64
//@ grid 2
//@ set n = 128
__global__ void triangular_rows(float* y, const float* lower, const float* x, int n) {
  __shared__ float near[128];
  for (int i = threadIdx.x; i < n; i += blockDim.x) near[i] = x[i];
  __syncthreads();
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j <= row; ++j) sum += lower[j * n + row] * near[j];
  y[row] = sum;
}
