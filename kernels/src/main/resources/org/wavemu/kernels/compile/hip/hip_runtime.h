// The part of HIP that ordinary kernels use, for machines without ROCm. Host code is parsed but never run.
#pragma once
#include <hip/hip_runtime_api.h>

#if __has_include(<stdio.h>) && __has_include(<cmath>)
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#else
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

#include <hip/device_functions.h>
#include <hip/math_functions.h>

#define WAVEMU_AXIS(axis, value)                    \
  __declspec(property(get = get_##axis)) unsigned axis; \
  static WAVEMU_DEVICE unsigned get_##axis() { return value(axis); }
#define WAVEMU_COORDINATES(name, value)                                                \
  static constexpr struct __wavemu_##name {                                            \
    WAVEMU_AXIS(x, value) WAVEMU_AXIS(y, value) WAVEMU_AXIS(z, value)                  \
    WAVEMU_DEVICE operator dim3() const { return dim3(get_x(), get_y(), get_z()); }    \
  } name{};
#define WAVEMU_ITEM(axis) __builtin_amdgcn_workitem_id_##axis()
#define WAVEMU_GROUP(axis) __builtin_amdgcn_workgroup_id_##axis()
#define WAVEMU_SIZE(axis) __builtin_amdgcn_workgroup_size_##axis()
#define WAVEMU_GROUPS(axis) (__builtin_amdgcn_grid_size_##axis() - 1) / WAVEMU_SIZE(axis) + 1
WAVEMU_COORDINATES(threadIdx, WAVEMU_ITEM)
WAVEMU_COORDINATES(blockIdx, WAVEMU_GROUP)
WAVEMU_COORDINATES(blockDim, WAVEMU_SIZE)
WAVEMU_COORDINATES(gridDim, WAVEMU_GROUPS)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

extern "C" __device__ int printf(const char *format, ...);
extern "C" [[noreturn]] WAVEMU_DEVICE void __assert_fail(const char *, const char *, unsigned, const char *) {
  __builtin_trap();
}
[[noreturn]] WAVEMU_DEVICE void abort() { __builtin_trap(); }
WAVEMU_DEVICE void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
WAVEMU_DEVICE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }
