//@ block 64
//@ grid 2
__global__ void stage_matrices(uint4* out, const uint4* in) {
  __shared__ __align__(16) unsigned short tile[2][16][24];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  uint4 v = in[blockIdx.x * 64 + threadIdx.x];
  const unsigned row = __cvta_generic_to_shared(&tile[warp][lane % 16][lane / 16 * 8]);
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1,%2,%3,%4};" ::"r"(row), "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w) : "memory");
  __syncthreads();
  const unsigned other = __cvta_generic_to_shared(&tile[1 - warp][lane % 8 * 2][lane / 8 % 2 * 8]);
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];" : "=r"(v.x), "=r"(v.y) : "r"(other) : "memory");
  out[blockIdx.x * 64 + threadIdx.x] = v;
}
