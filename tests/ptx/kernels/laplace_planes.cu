//@ block 32 4
//@ grid 2 3
//@ set nx = 60
//@ set ny = 12
//@ set nz = 9
__global__ void laplace_planes(float* __restrict__ out, const float* __restrict__ in, int nx, int ny, int nz) {
  __shared__ float plane[6][34];
  const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, px = threadIdx.x + 1, py = threadIdx.y + 1;
  const bool inside = x < nx && y < ny;
  size_t at = (size_t)y * nx + x;
  float below = inside ? in[at] : 0, here = inside ? in[at + nx * ny] : 0;
  for (int z = 1; z < nz - 1; ++z) {
    at += nx * ny;
    const float above = inside ? in[at + nx * ny] : 0;
    plane[py][px] = here;
    if (threadIdx.x == 0) plane[py][0] = x > 0 ? in[at - 1] : 0;
    if (threadIdx.x == 31) plane[py][33] = x + 1 < nx ? in[at + 1] : 0;
    if (threadIdx.y == 0) plane[0][px] = y > 0 && inside ? in[at - nx] : 0;
    if (threadIdx.y == 3) plane[5][px] = y + 1 < ny && inside ? in[at + nx] : 0;
    __syncthreads();
    if (inside) out[at] = below + above + plane[py - 1][px] + plane[py + 1][px] + plane[py][px - 1] + plane[py][px + 1] - 6 * here;
    __syncthreads();
    below = here;
    here = above;
  }
}
