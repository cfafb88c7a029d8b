// HIP's keywords.
#pragma once
#include <stddef.h>
#include <stdint.h>

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(items, ...) \
  __attribute__((amdgpu_flat_work_group_size(1, items) __VA_OPT__(, amdgpu_waves_per_eu(__VA_ARGS__))))

// Without debug information of their own, these functions count as part of the caller's line.
#define WAVEMU_DEVICE __attribute__((device, always_inline, nodebug)) inline
#define WAVEMU_BOTH __attribute__((host, device, always_inline, nodebug)) inline
