//@ block 128
//@ grid 3
//@ shared 480
//@ set count = 350
//@ set centres = 30
__global__ void kmeans_assign(int* nearest, const float* points, const float* means, int count, int centres) {
  extern __shared__ float near[];
  for (int i = threadIdx.x; i < centres * 3; i += 128) near[i] = means[i];
  __syncthreads();
  const int me = blockIdx.x * blockDim.x + threadIdx.x;
  if (me >= count) return;
  const float x = points[3 * me], y = points[3 * me + 1], z = points[3 * me + 2];
  float least = 1e30f;
  int best = 0;
  for (int c = 0; c < centres; ++c) {
    const float dx = x - near[3 * c], dy = y - near[3 * c + 1], dz = z - near[3 * c + 2], distance = dx * dx + dy * dy + dz * dz;
    if (distance < least) least = distance, best = c;
  }
  nearest[me] = best;
}
