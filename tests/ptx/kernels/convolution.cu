//@ block 16 16
//@ grid 4 3
//@ set width = 60
//@ set height = 45
#define RADIUS 2
#define SIDE (16 + 2 * RADIUS)
__constant__ float taps[2 * RADIUS + 1][2 * RADIUS + 1];
__global__ void convolution(float* out, const float* in, int width, int height) {
  __shared__ float patch[SIDE][SIDE];
  for (int y = threadIdx.y; y < SIDE; y += blockDim.y)
    for (int x = threadIdx.x; x < SIDE; x += blockDim.x) {
      const int column = blockIdx.x * 16 + x - RADIUS, row = blockIdx.y * 16 + y - RADIUS;
      patch[y][x] = column >= 0 && column < width && row >= 0 && row < height ? in[row * width + column] : 0;
    }
  __syncthreads();
  float sum = 0;
  for (int y = 0; y <= 2 * RADIUS; ++y)
    for (int x = 0; x <= 2 * RADIUS; ++x) sum += taps[y][x] * patch[threadIdx.y + y][threadIdx.x + x];
  const int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
  if (column < width && row < height) out[row * width + column] = sum;
}
