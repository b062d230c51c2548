//@ block 64
//@ grid 4
//@ data table[1024] = i % 7 == 0 ? -1 : i * 5 % 300
//@ data keys[256] = i * 11 % 300
__global__ void hash_probe(int* found, int* misses, const int* table, const int* keys) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i];
  for (unsigned slot = key * 2654435761u >> 22;; slot = (slot + 1) % 1024) {
    const int held = table[slot];
    if (held % 16 == key % 16) {
      found[i] = slot;
      break;
    }
    if (held < 0) {
      misses[i] = slot;
      break;
    }
  }
  found[256 + i] = key;
}
