// HIP copies formats and strings that are known only at run time.
#include <hip/hip_runtime.h>

extern "C" __global__ void k(const char *format, const char *word) {
  if (threadIdx.x == 0) {
    printf("%s", word);
    printf(format, -7);
    printf("%*d|%-*.*f|%llu|%hhd\n", 4, 7, 7, 2, 0.125, ~0ull, 255);
  }
}
