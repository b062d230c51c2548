//@ block 32
//@ grid 4 2
//@ set length = 128
#include <cfloat>
#include <cmath>
constexpr int Rows = 32, Depth = 16;
__global__ void attention(float* out, const float* q, const float* k, const float* v, int length) {
  __shared__ float keys[Rows][Depth], values[Rows][Depth], scores[Rows][Rows + 1];
  const int t = threadIdx.x, head = blockIdx.y * length * Depth, row = blockIdx.x * Rows + t;
  float query[Depth], sum[Depth] = {}, top = -FLT_MAX, total = 0;
  for (int d = 0; d < Depth; ++d) query[d] = q[head + row * Depth + d];
  for (int first = 0; first <= blockIdx.x * Rows; first += Rows) {
    for (int d = 0; d < Depth; ++d) {
      keys[t][d] = k[head + (first + t) * Depth + d];
      values[t][d] = v[head + (first + t) * Depth + d];
    }
    __syncthreads();
    float next = top;
    for (int j = 0; j < Rows; ++j) {
      float dot = 0;
      for (int d = 0; d < Depth; ++d) dot += query[d] * keys[j][d];
      scores[t][j] = first + j <= row ? dot : -FLT_MAX;
      next = fmaxf(next, scores[t][j]);
    }
    const float scale = expf(top - next);
    total *= scale;
    for (int d = 0; d < Depth; ++d) sum[d] *= scale;
    for (int j = 0; j < Rows; ++j) {
      const float weight = expf(scores[t][j] - next);
      total += weight;
      for (int d = 0; d < Depth; ++d) sum[d] += weight * values[j][d];
    }
    top = next;
    __syncthreads();
  }
  for (int d = 0; d < Depth; ++d) out[head + row * Depth + d] = sum[d] / total;
}
