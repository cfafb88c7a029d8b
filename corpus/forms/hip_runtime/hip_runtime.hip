// An ordinary HIP program, host half and all, that uses each part of hip_runtime.h and hip_fp16.h.
#include <cmath>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <iostream>
#include <vector>

__constant__ int weights[4] = {1, 10, 100, 1000};

// One group of 64. Each row of `out` has one element for each work-item.
__global__ void __launch_bounds__(64) lanes(int (*out)[64], unsigned *totals) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  tile[t] = t * weights[t % 4];
  __syncthreads();
  out[0][t] = tile[blockDim.x - 1 - t];
  out[1][t] = __shfl(t, 3, 8);
  out[2][t] = __shfl_up(t, 2, 16);
  out[3][t] = __shfl_down(t, 5, 32);
  out[4][t] = __shfl_xor(t * 0x100000001ll, 1) >> 32;
  out[5][t] = __popcll(__ballot(t % 4 == 0)) * 64 / warpSize + __any(t % 32 == 7) * 100 + __all(t % 32 != 7) * 1000;
  out[6][t] = __syncthreads_count(t < 10) + __clz(t) * 100 + __ffs(t) * 10000;
  out[7][t] = __byte_perm(0x03020100, 0x07060504, t) + min(t, 5) + max(blockIdx.x, gridDim.x);
  atomicAdd(&totals[0], t);
  atomicMax(&totals[1], t);
  atomicOr(&totals[2], 1u << t % 8);
  atomicInc(&totals[3], 9);
  atomicCAS(&totals[4], 0, 7);
  assert(t < 64);
}

template <class T> __global__ void maths(T (*out)[8]) {
  int t = threadIdx.x;
  T x = T(t + 1) / 4;
  out[0][t] = sin(x * 100);
  out[1][t] = std::exp(x);
  out[2][t] = log(x + 2);
  out[3][t] = pow(x, T(2.5));
  out[4][t] = sqrt(x) + fmax(x, T(1)) + floor(x);
  out[5][t] = tanh(x);
}

__global__ void vectors(float4 *wide, half2 *narrow, __hip_bfloat16 *brain) {
  float t = threadIdx.x;
  wide[threadIdx.x] = make_float4(t, 1, 2, 3) * 2.0f + float4{1, 1, 1, t};
  half h = __float2half(t);
  narrow[threadIdx.x] = __hfma2(make_half2(h, h * h), __float2half2_rn(0.5f), __floats2half2_rn(1, -1));
  brain[threadIdx.x] = __float2bfloat16(t) * __hip_bfloat16(3);
  if (threadIdx.x == 1) printf("%s %d: %.1f\n", "item", int(t), __half2float(h + h));
}

int main() {
  float(*singles)[8];
  double(*doubles)[8];
  std::vector<float> host(48);
  dim3 blockDim(8);
  hipMalloc(&singles, 48 * sizeof(float));
  hipMalloc(&doubles, 48 * sizeof(double));
  maths<<<1, blockDim>>>(singles);
  hipLaunchKernelGGL(maths<double>, dim3(1), blockDim, 0, 0, doubles);
  if (hipMemcpy(host.data(), singles, 48 * sizeof(float), hipMemcpyDeviceToHost) != hipSuccess) return 1;
  std::cout << host[0] - std::sin(25.0f) << '\n';
}
