//@ block 64
//@ grid 12
//@ set base = 0.001
#include <math.h>
__global__ void rotary_embedding(float* out, const float* in, const float* positions, float base) {
  const float angle = positions[blockIdx.x] * powf(base, threadIdx.x / 64.f);
  const float* pair = in + blockIdx.x * 128 + 2 * threadIdx.x;
  out[blockIdx.x * 128 + threadIdx.x] = pair[0] * cosf(angle) - pair[1] * sinf(angle);
  out[blockIdx.x * 128 + 64 + threadIdx.x] = pair[0] * sinf(angle) + pair[1] * cosf(angle);
}
