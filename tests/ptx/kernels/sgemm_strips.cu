//@ block 512
//@ grid 2 2
//@ set n = 128
#define SIDE 64
#define DEPTH 8
#define STRIP 8
__global__ void sgemm_strips(float* c, const float* a, const float* b, int n) {
  __shared__ float as[SIDE * DEPTH], bs[DEPTH * SIDE];
  const unsigned column = threadIdx.x % SIDE, strip = threadIdx.x / SIDE;
  float sums[STRIP] = {};
  for (unsigned k0 = 0; k0 < n; k0 += DEPTH) {
    as[threadIdx.x] = a[(blockIdx.y * SIDE + threadIdx.x / DEPTH) * n + k0 + threadIdx.x % DEPTH];
    bs[threadIdx.x] = b[(k0 + strip) * n + blockIdx.x * SIDE + column];
    __syncthreads();
    for (unsigned k = 0; k < DEPTH; ++k) {
      const float right = bs[k * SIDE + column];
      for (unsigned i = 0; i < STRIP; ++i) sums[i] += as[(strip * STRIP + i) * DEPTH + k] * right;
    }
    __syncthreads();
  }
  for (unsigned i = 0; i < STRIP; ++i) c[(blockIdx.y * SIDE + strip * STRIP + i) * n + blockIdx.x * SIDE + column] = sums[i];
}
