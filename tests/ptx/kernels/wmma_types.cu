//@ block 32
//@ set n = 48
#include <cuda_bf16.h>
#include <mma.h>
using namespace nvcuda::wmma;
template <int M, int N, int K, class Factor, class Stored, class Sum, class LayoutA, class LayoutB>
__device__ void multiply(Sum* c, const Stored* a, const Stored* b, int n, layout_t layout) {
  fragment<matrix_a, M, N, K, Factor, LayoutA> fa;
  fragment<matrix_b, M, N, K, Factor, LayoutB> fb;
  fragment<accumulator, M, N, K, Sum> sum;
  load_matrix_sync(fa, a, n);
  load_matrix_sync(fb, b, n + 16);
  load_matrix_sync(sum, c, n - 8, layout);
  mma_sync(sum, fa, fb, sum);
  store_matrix_sync(c, sum, n - 8, layout);
  __syncthreads();
}
__global__ void wmma_types(float* out, const char* in, int n) {
  __shared__ __align__(32) char factors[8192], sums[8192];
  for (int i = threadIdx.x; i < 512; i += 32) ((int4*)factors)[i] = ((int4*)sums)[i] = ((const int4*)in)[i];
  __syncthreads();
  multiply<32, 8, 16, half, half, half, col_major, row_major>((half*)sums, (half*)factors, (half*)factors, n, mem_col_major);
  multiply<8, 32, 16, half, half, float, row_major, col_major>((float*)sums, (half*)factors, (half*)in, n, mem_row_major);
  multiply<16, 16, 16, __nv_bfloat16, __nv_bfloat16, float, row_major, row_major>(out, (__nv_bfloat16*)factors, (__nv_bfloat16*)in, n, mem_row_major);
  multiply<16, 16, 16, signed char, signed char, int, row_major, row_major>((int*)sums, (signed char*)factors, (signed char*)factors, n, mem_col_major);
  multiply<16, 16, 8, precision::tf32, float, float, row_major, row_major>(out, (float*)factors, (float*)in, n, mem_col_major);
  multiply<8, 8, 4, double, double, double, col_major, col_major>((double*)out, (double*)in, (double*)in, n, mem_row_major);
  out[4096 + threadIdx.x] = ((float*)sums)[threadIdx.x];
}
