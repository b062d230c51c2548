//@ block 64
//@ grid 3
//@ set n = 40
//@ data text[7680] = (i * i / 3 + i) % 53
__global__ void first_match(int* places, int* lengths, const int* text, int n) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  int at = 0;
  for (; at < n; ++at)
    if (text[at * 192 + row] % 13 == 5) {
      places[row] = at;
      break;
    }
  lengths[row] = at;
}
