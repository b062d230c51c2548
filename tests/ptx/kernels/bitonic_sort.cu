//@ block 256
//@ grid 3
//@ data keys[1536] = (i * 7919 + i / 5 * 31) % 1009
__global__ void bitonic_sort(int* keys) {
  __shared__ int s[512];
  const int t = threadIdx.x;
  keys += blockIdx.x * 512;
  s[t] = keys[t];
  s[t + 256] = keys[t + 256];
  for (int size = 2; size <= 512; size <<= 1)
    for (int stride = size / 2; stride > 0; stride >>= 1) {
      __syncthreads();
      const int low = 2 * t - (t & (stride - 1)), high = low + stride;
      const int a = s[low], b = s[high];
      if ((a > b) == ((low & size) == 0)) {
        s[low] = b;
        s[high] = a;
      }
    }
  __syncthreads();
  keys[t] = s[t];
  keys[t + 256] = s[t + 256];
}
