//@ block 128
//@ grid 2
__global__ void tridiagonal(double* x, const double* lower, const double* diagonal, const double* upper) {
  __shared__ double a[128], b[128], c[128], d[128];
  const int t = threadIdx.x, i = blockIdx.x * 128 + t;
  a[t] = lower[i], b[t] = diagonal[i], c[t] = upper[i], d[t] = x[i];
  for (int reach = 1; reach < 128; reach *= 2) {
    __syncthreads();
    const int before = max(t - reach, 0), after = min(t + reach, 127);
    const double left = a[t] / b[before], right = c[t] / b[after];
    const double next_b = b[t] - c[before] * left - a[after] * right, next_d = d[t] - d[before] * left - d[after] * right;
    const double next_a = -a[before] * left, next_c = -c[after] * right;
    __syncthreads();
    a[t] = next_a, b[t] = next_b, c[t] = next_c, d[t] = next_d;
  }
  x[i] = d[t] / b[t];
}
