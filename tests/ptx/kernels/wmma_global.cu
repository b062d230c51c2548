//@ block 32
//@ grid 3 3
//@ set n = 48
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void wmma_global(float* d, const half* a, const half* b, const float* c, int n) {
  fragment<accumulator, 16, 16, 16, float> sum;
  load_matrix_sync(sum, c + blockIdx.y * 16 * n + blockIdx.x * 16, n, mem_row_major);
  for (int k = 0; k < n; k += 16) {
    fragment<matrix_a, 16, 16, 16, half, row_major> fa;
    fragment<matrix_b, 16, 16, 16, half, row_major> fb;
    load_matrix_sync(fa, a + blockIdx.y * 16 * n + k, n);
    load_matrix_sync(fb, b + k * n + blockIdx.x * 16, n);
    mma_sync(sum, fa, fb, sum);
  }
  store_matrix_sync(d + blockIdx.x * 16 * n + blockIdx.y * 16, sum, n, mem_col_major);
}
