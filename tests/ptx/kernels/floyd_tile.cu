//@ block 32 32
//@ grid 2
//@ set n = 96
__global__ void floyd_tile(int* paths, int n) {
  __shared__ int pivot_rows[32][32], pivot_columns[32][32];
  const int x = threadIdx.x, y = threadIdx.y, own = (32 + y) * n + 32 + blockIdx.x * 32 + x;
  pivot_rows[y][x] = paths[y * n + 32 + blockIdx.x * 32 + x];
  pivot_columns[y][x] = paths[(32 + y) * n + x];
  __syncthreads();
  int best = paths[own];
  for (int k = 0; k < 32; ++k) best = min(best, pivot_columns[y][k] + pivot_rows[k][x]);
  paths[own] = best;
}
