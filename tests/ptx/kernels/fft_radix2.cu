//@ block 128
//@ grid 4
constexpr int Log = 8, Points = 1 << Log;
__global__ void fft_radix2(float2* out, const float2* in) {
  __shared__ float2 s[Points];
  for (int i = threadIdx.x; i < Points; i += blockDim.x) s[__brev(i) >> (32 - Log)] = in[blockIdx.x * Points + i];
  for (int half = 1; half < Points; half *= 2) {
    __syncthreads();
    const int k = threadIdx.x % half, top = threadIdx.x / half * 2 * half + k;
    float sine, cosine;
    sincospif(-float(k) / half, &sine, &cosine);
    const float2 a = s[top], b = s[top + half];
    const float2 turned = make_float2(b.x * cosine - b.y * sine, b.x * sine + b.y * cosine);
    s[top] = make_float2(a.x + turned.x, a.y + turned.y);
    s[top + half] = make_float2(a.x - turned.x, a.y - turned.y);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < Points; i += blockDim.x) out[blockIdx.x * Points + i] = s[i];
}
