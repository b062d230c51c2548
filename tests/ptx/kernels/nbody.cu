//@ block 64
//@ grid 4
//@ shared 1024
//@ set count = 256
__device__ float3 pull(float4 on, float4 from, float3 sum) {
  const float3 r = {from.x - on.x, from.y - on.y, from.z - on.z};
  const float inverse = rsqrtf(r.x * r.x + r.y * r.y + r.z * r.z + 1e-4f), force = from.w * inverse * inverse * inverse;
  return {sum.x + r.x * force, sum.y + r.y * force, sum.z + r.z * force};
}
__global__ void nbody(float3* accelerations, const float4* bodies, int count) {
  extern __shared__ float4 near[];
  const int me = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 body = bodies[me];
  float3 sum = {};
  for (int first = 0; first < count; first += blockDim.x) {
    near[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < blockDim.x; ++j) sum = pull(body, near[j], sum);
    __syncthreads();
  }
  accelerations[me] = sum;
}
