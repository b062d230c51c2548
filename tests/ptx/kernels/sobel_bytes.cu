//@ block 16 8
//@ grid 2 4
//@ set width = 128
#include <cstdint>
#include <cstdlib>
__global__ void sobel_bytes(uint8_t* out, const uint8_t* in, int width) {
  __shared__ uint8_t rows[10][72];
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 10 * 72; i += 128)
    rows[i / 72][i % 72] = in[(blockIdx.y * 8 + i / 72) * (width + 8) + blockIdx.x * 64 + i % 72];
  __syncthreads();
  for (int j = 0; j < 4; ++j) {
    const int x = threadIdx.x * 4 + j, y = threadIdx.y;
    const int across = rows[y][x] + 2 * rows[y + 1][x] + rows[y + 2][x] - rows[y][x + 2] - 2 * rows[y + 1][x + 2] - rows[y + 2][x + 2];
    out[(blockIdx.y * 8 + y) * width + blockIdx.x * 64 + x] = min(abs(across), 255);
  }
}
