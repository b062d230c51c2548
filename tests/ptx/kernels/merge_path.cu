//@ block 64
//@ grid 2
//@ data left[256] = i * 3 + i % 2
//@ data right[256] = i * i / 80 + i
__global__ void merge_path(int* merged, const int* left, const int* right) {
  __shared__ int a[129], b[129];
  for (int i = threadIdx.x; i < 128; i += 64) a[i] = left[blockIdx.x * 128 + i], b[i] = right[blockIdx.x * 128 + i];
  if (threadIdx.x == 0) a[128] = b[128] = 1 << 30;
  __syncthreads();
  const int diagonal = threadIdx.x * 4;
  int low = max(0, diagonal - 128), high = min(diagonal, 128);
  while (low < high) {
    const int middle = (low + high) / 2;
    if (a[middle] <= b[diagonal - 1 - middle]) low = middle + 1;
    else high = middle;
  }
  for (int i = low, j = diagonal - low, k = 0; k < 4; ++k) merged[blockIdx.x * 256 + diagonal + k] = a[i] <= b[j] ? a[i++] : b[j++];
}
