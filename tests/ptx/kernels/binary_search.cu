//@ block 64
//@ grid 3
//@ set n = 1000
//@ data sorted[1000] = i * 3
//@ data wanted[192] = i * 47 % 3100
__device__ __noinline__ int find(const int* sorted, int n, int key) {
  int low = 0, high = n - 1;
  while (low <= high) {
    const int middle = (low + high) / 2, value = sorted[middle];
    if (value == key) return middle;
    if (value < key) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
__global__ void binary_search(int* places, const int* sorted, const int* wanted, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  places[i] = find(sorted, n, wanted[i]);
}
