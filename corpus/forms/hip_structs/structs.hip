#include <hip/hip_runtime.h>

struct Job {
  char sign;
  const int *in;
  struct {
    short first;
    float2 scale;
  } part;
};

// Reverses each block's slice through dynamic LDS.
__global__ void reverse(Job job, float *out, float bias) {
  extern __shared__ int slice[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  slice[threadIdx.x] = job.in[job.part.first + i];
  __syncthreads();
  out[i] = job.sign * slice[blockDim.x - 1 - threadIdx.x] * job.part.scale.y + bias;
}
