//@ block 128
//@ grid 5
//@ set n = 600
//@ data values[600] = (i * i + i / 3) % 11 - 4
__global__ void compact(int* kept, int* counts, const int* values, int n) {
  __shared__ int per_warp[4];
  const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int value = i < n ? values[i] : 0;
  const unsigned votes = __ballot_sync(~0u, value > 0);
  if (lane == 0) per_warp[warp] = __popc(votes);
  const int total = __syncthreads_count(value > 0);
  int before = __popc(votes & ((1u << lane) - 1));
  for (int w = 0; w < warp; ++w) before += per_warp[w];
  if (value > 0) kept[blockIdx.x * blockDim.x + before] = value;
  if (threadIdx.x < total / 8) counts[blockIdx.x * 16 + threadIdx.x] = total;
}
