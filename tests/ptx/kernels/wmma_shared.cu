//@ block 128
//@ grid 2 2
//@ set n = 64
#include <mma.h>
using namespace nvcuda;
__global__ void wmma_shared(float* c, const half* a, const half* b, int n) {
  __shared__ __align__(32) half as[32][40], bs[32][32];
  __shared__ __align__(32) float cs[32][32];
  const int warp = threadIdx.x / 32, y = warp / 2 * 16, x = warp % 2 * 16;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.f);
  for (int k0 = 0; k0 < n; k0 += 32) {
    const int row = threadIdx.x / 4, column = threadIdx.x % 4 * 8;
    *(uint4*)&as[row][column] = *(const uint4*)&a[(blockIdx.y * 32 + row) * n + k0 + column];
    *(uint4*)&bs[row][column] = *(const uint4*)&b[(k0 + row) * n + blockIdx.x * 32 + column];
    __syncthreads();
    for (int k = 0; k < 32; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> fa;
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> fb;
      wmma::load_matrix_sync(fa, &as[y][k], 40);
      wmma::load_matrix_sync(fb, &bs[k][x], 32);
      wmma::mma_sync(sum, fa, fb, sum);
    }
    __syncthreads();
  }
  wmma::store_matrix_sync(&cs[y][x], sum, 32, wmma::mem_row_major);
  __syncthreads();
  for (int i = threadIdx.x; i < 32 * 32; i += 128) c[(blockIdx.y * 32 + i / 32) * n + blockIdx.x * 32 + i % 32] = cs[i / 32][i % 32];
}
