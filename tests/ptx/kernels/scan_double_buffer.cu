//@ block 256
//@ grid 3
//@ shared 2048
//@ set n = 700
__global__ void scan_double_buffer(float* out, const float* in, int n) {
  extern __shared__ float halves[];
  const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  float *from = halves, *to = halves + blockDim.x;
  from[t] = i < n ? in[i] : 0;
  for (int reach = 1; reach < blockDim.x; reach *= 2) {
    __syncthreads();
    if (t >= reach) to[t] = from[t] + from[t - reach];
    else to[t] = from[t];
    float* const swapped = from;
    from = to;
    to = swapped;
  }
  if (i < n) out[i] = from[t];
}
