//@ block 8 8
//@ grid 2 2
//@ set depth = 16
__global__ void igemm_dp4a(int* c, const int* a, const int* b, int depth) {
  __shared__ int as[32][9], bs[8][32];
  const int t = threadIdx.y * 8 + threadIdx.x;
  int sum[4][4] = {};
  for (int k0 = 0; k0 < depth; k0 += 8) {
    for (int i = t; i < 256; i += 64) {
      as[i / 8][i % 8] = a[(blockIdx.y * 32 + i / 8) * depth + k0 + i % 8];
      bs[i / 32][i % 32] = b[(k0 + i / 32) * 64 + blockIdx.x * 32 + i % 32];
    }
    __syncthreads();
    for (int k = 0; k < 8; ++k)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j) sum[i][j] = __dp4a(as[threadIdx.y * 4 + i][k], bs[k][threadIdx.x * 4 + j], sum[i][j]);
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j) c[(blockIdx.y * 32 + threadIdx.y * 4 + i) * 64 + blockIdx.x * 32 + threadIdx.x * 4 + j] = sum[i][j];
}
