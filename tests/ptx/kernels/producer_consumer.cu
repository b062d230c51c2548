//@ block 64
//@ grid 2
//@ set rounds = 5
__global__ void producer_consumer(double* out, const double* in, int rounds) {
  __shared__ double slots[64];
  const int lane = threadIdx.x % 32;
  for (int round = 0; round < rounds; ++round) {
    if (threadIdx.x < 32) {
      slots[2 * lane] = in[round * 64 + lane];
      slots[2 * lane + 1] = in[round * 64 + 32 + lane];
      asm volatile("bar.arrive 1, 64;" ::: "memory");
      asm volatile("bar.sync 2, 64;" ::: "memory");
    } else {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      out[(blockIdx.x * rounds + round) * 32 + lane] = slots[lane] + slots[63 - lane];
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  }
}
