//@ block 128
//@ grid 3
struct Point {
  float x, y, z;
};
struct Pair {
  short key, weight;
  float value;
};
__global__ void structs_staged(float* lengths, const float* packed, const Pair* pairs) {
  __shared__ Point points[128];
  __shared__ Pair near[129];
  __shared__ float six[128 * 6];
  const int t = threadIdx.x;
  for (int j = 0; j < 3; ++j) reinterpret_cast<float*>(points)[j * 128 + t] = packed[blockIdx.x * 384 + j * 128 + t];
  near[t + 1] = pairs[blockIdx.x * 128 + t];
  if (t == 0) near[0] = {1, 2, 3};
  for (int j = 0; j < 6; ++j) six[t * 6 + j] = t * j;
  __syncthreads();
  const Point p = points[t], corner = points[t / 4 * 4];
  const Pair before = near[t];
  float sum = p.x * corner.x + p.y * corner.y + p.z * corner.z + before.key * before.weight + before.value;
  for (int j = 0; j < 5; ++j) sum += six[(t ^ 1) * 6 + j];
  lengths[blockIdx.x * 128 + t] = sum;
}
