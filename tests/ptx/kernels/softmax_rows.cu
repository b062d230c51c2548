//@ block 128
//@ grid 5
//@ set width = 777
__global__ void softmax_rows(float* out, const float* in, int width) {
  __shared__ float partial[128];
  const int t = threadIdx.x;
  in += blockIdx.x * width;
  float top = -1e30f, total = 0;
  for (int i = t; i < width; i += 128) top = fmaxf(top, in[i]);
  partial[t] = top;
  __syncthreads();
  for (int live = 64; live > 0; live /= 2) {
    if (t < live) partial[t] = fmaxf(partial[t], partial[t + live]);
    __syncthreads();
  }
  top = partial[0];
  __syncthreads();
  for (int i = t; i < width; i += 128) total += __expf(in[i] - top);
  partial[t] = total;
  __syncthreads();
  for (int live = 64; live > 0; live /= 2) {
    if (t < live) partial[t] += partial[t + live];
    __syncthreads();
  }
  for (int i = t; i < width; i += 128) out[blockIdx.x * width + i] = __expf(in[i] - top) / partial[0];
}
