//@ block 128
//@ grid 2
//@ data keys[1024] = (i * 2654435761u >> 7) % 4096
__global__ void radix_offsets(unsigned* sorted, const unsigned* keys) {
  __shared__ unsigned counts[4][16], starts[16], total;
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const uint4 mine = reinterpret_cast<const uint4*>(keys)[blockIdx.x * 128 + threadIdx.x];
  const unsigned digit = mine.x >> 4 & 15, peers = __match_any_sync(~0u, digit), rank = __popc(peers & ((1u << lane) - 1));
  if (threadIdx.x < 64) counts[threadIdx.x / 16][threadIdx.x % 16] = 0;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  if (rank == 0) counts[warp][digit] = __popc(peers);
  __syncthreads();
  if (warp == 0) {
    const unsigned size = lane < 16 ? counts[0][lane] + counts[1][lane] + counts[2][lane] + counts[3][lane] : 0;
    const unsigned start = atomicAdd(&total, size);
    if (lane < 16) starts[lane] = start;
  }
  __syncthreads();
  unsigned at = starts[digit] + rank;
  for (int w = 0; w < warp; ++w) at += counts[w][digit];
  sorted[blockIdx.x * 128 + at] = mine.x + mine.y;
}
