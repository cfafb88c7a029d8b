// Declarations that let the host half of a HIP file parse. Nothing defines them, as that half is never compiled.
#pragma once
#include <hip/hip_vector_types.h>

struct dim3 {
  uint32_t x, y, z;
  WAVEMU_BOTH constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
};
enum hipError_t { hipSuccess, hipErrorInvalidValue, hipErrorOutOfMemory, hipErrorNotReady = 600 };
enum hipMemcpyKind {
  hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice, hipMemcpyDefault
};
enum { hipHostMallocDefault, hipStreamDefault = 0, hipEventDefault = 0, hipStreamNonBlocking, hipEventDisableTiming };
using hipStream_t = struct ihipStream_t *;
using hipEvent_t = struct ihipEvent_t *;
struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock;
  int major, minor, warpSize, regsPerBlock, multiProcessorCount, clockRate, memoryClockRate, memoryBusWidth;
  int l2CacheSize, maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
};

#define WAVEMU_HOST_CALL(name) template <class... Arguments> hipError_t name(Arguments &&...);
WAVEMU_HOST_CALL(hipMalloc) WAVEMU_HOST_CALL(hipMallocManaged) WAVEMU_HOST_CALL(hipMallocAsync)
WAVEMU_HOST_CALL(hipMallocPitch) WAVEMU_HOST_CALL(hipHostMalloc) WAVEMU_HOST_CALL(hipMemGetInfo)
WAVEMU_HOST_CALL(hipFree) WAVEMU_HOST_CALL(hipFreeAsync) WAVEMU_HOST_CALL(hipHostFree)
WAVEMU_HOST_CALL(hipMemcpy) WAVEMU_HOST_CALL(hipMemcpyAsync) WAVEMU_HOST_CALL(hipMemcpy2D)
WAVEMU_HOST_CALL(hipMemcpyHtoD) WAVEMU_HOST_CALL(hipMemcpyDtoH) WAVEMU_HOST_CALL(hipMemcpyDtoD)
WAVEMU_HOST_CALL(hipMemcpyToSymbol) WAVEMU_HOST_CALL(hipMemcpyFromSymbol) WAVEMU_HOST_CALL(hipGetSymbolAddress)
WAVEMU_HOST_CALL(hipMemset) WAVEMU_HOST_CALL(hipMemsetAsync)
WAVEMU_HOST_CALL(hipInit) WAVEMU_HOST_CALL(hipSetDevice) WAVEMU_HOST_CALL(hipGetDevice)
WAVEMU_HOST_CALL(hipGetDeviceCount) WAVEMU_HOST_CALL(hipGetDeviceProperties)
WAVEMU_HOST_CALL(hipDeviceSynchronize) WAVEMU_HOST_CALL(hipDeviceReset)
WAVEMU_HOST_CALL(hipGetLastError) WAVEMU_HOST_CALL(hipPeekAtLastError)
WAVEMU_HOST_CALL(hipStreamCreate) WAVEMU_HOST_CALL(hipStreamCreateWithFlags) WAVEMU_HOST_CALL(hipStreamDestroy)
WAVEMU_HOST_CALL(hipStreamSynchronize) WAVEMU_HOST_CALL(hipStreamWaitEvent)
WAVEMU_HOST_CALL(hipEventCreate) WAVEMU_HOST_CALL(hipEventCreateWithFlags) WAVEMU_HOST_CALL(hipEventDestroy)
WAVEMU_HOST_CALL(hipEventRecord) WAVEMU_HOST_CALL(hipEventSynchronize) WAVEMU_HOST_CALL(hipEventElapsedTime)
const char *hipGetErrorString(hipError_t);
const char *hipGetErrorName(hipError_t);

// Clang turns <<<...>>> into calls of these.
extern "C" hipError_t hipConfigureCall(dim3, dim3, size_t = 0, hipStream_t = 0);
extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t = 0, hipStream_t = 0);
extern "C" hipError_t hipLaunchKernel(const void *, dim3, dim3, void **, size_t = 0, hipStream_t = 0);
#define hipLaunchKernelGGL(kernel, groups, items, shared, stream, ...) \
  (kernel)<<<(groups), (items), (shared), (stream)>>>(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
