//@ block 128
//@ grid 4
//@ set n = 500
__global__ void stencil_branches(double* out, const double* in, int n) {
  __shared__ double line[128 + 6];
  const int t = threadIdx.x, i = blockIdx.x * 128 + t;
  line[t + 3] = i < n ? in[i] : 0;
  if (t < 3) {
    line[t] = i >= 3 ? in[i - 3] : 0;
    line[t + 131] = i + 128 < n ? in[i + 128] : 0;
  }
  __syncthreads();
  if (i >= n) return;
  switch (i % 5) {
  case 0: out[i] = line[t] + line[t + 6]; break;
  case 1: out[i] = line[t + 1] * line[t + 5]; break;
  case 2: return;
  case 3: out[n + i] = line[t + 3]; break;
  default: out[i] = line[2 * (t / 2)] - line[2 * (t / 2) + 1];
  }
  out[2 * n + i] = line[t + 2];
}
