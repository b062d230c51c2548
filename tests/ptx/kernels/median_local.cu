//@ block 64
//@ grid 2
//@ data samples[200] = (i * i * 7 + i) % 31
__global__ void median_local(int* out, const int* samples, const int* levels) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int window[7];
  for (int j = 0; j < 7; ++j) {
    const int sample = samples[i + j];
    int at = j;
    for (; at > 0 && window[at - 1] > sample; --at) window[at] = window[at - 1];
    window[at] = sample;
  }
  out[i] = levels[window[3] * 8];
}
