//@ kernel scale
//@ include vendor
//@ define STRIDE=2
//@ set shape.width = 64
#include <cub/cub.cuh>
#include <helper_cuda.h>
#include <iostream>
#include <stdint.h>
#include <thrust/device_vector.h>
#include <vector>

#include "tiles.cuh"

using namespace std;

cudaEvent_t started;
vector<float> results;

template <int Step> __global__ void fill(uint8_t* bytes) { bytes[threadIdx.x * Step] = UINT8_MAX; }

__global__ void scale(Shape shape, float factor) {
  __shared__ float tile[kSide][kSide + PAD];
  put(tile[threadIdx.x], factor * M_PI);
  __syncthreads();
  shape.cells[std::min<int>(threadIdx.x * STRIDE, shape.width)] = std::sqrt(tile[0][0]);
}

int main() {
  thrust::device_vector<uint8_t> bytes(128);
  fill<4><<<1, 32>>>(bytes.data().get());
  checkCudaErrors(cudaDeviceSynchronize());
  cout << describe(Shape()) << endl;
}
