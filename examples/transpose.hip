#include <hip/hip_runtime.h>

constexpr int TILE = 16;

// Transposes a square matrix through LDS, so that both the loads and the stores are consecutive.
__global__ void transpose(const float *in, float *out, int size) {
  __shared__ float tile[TILE][TILE + 1];
  int row = blockIdx.y * TILE, column = blockIdx.x * TILE;
  tile[threadIdx.y][threadIdx.x] = in[(row + threadIdx.y) * size + column + threadIdx.x];
  __syncthreads();
  out[(column + threadIdx.y) * size + row + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
