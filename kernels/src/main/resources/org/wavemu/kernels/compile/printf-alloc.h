// Reserves room for one call's record in the buffer of the buffered printf, as ROCm's device library would. The buffer
// starts with two words: how many bytes of records it holds, and its size. Returns null when the buffer is full.
#define WAVEMU_IN(space) __attribute__((address_space(space)))
#ifdef __HIP__
#define WAVEMU_GLOBAL WAVEMU_IN(1)
#define WAVEMU_CONSTANT WAVEMU_IN(4)
extern "C" __attribute__((device))
#else
#define WAVEMU_GLOBAL __global
#define WAVEMU_CONSTANT __constant
#endif
__attribute__((used, nodebug)) WAVEMU_GLOBAL char *__printf_alloc(unsigned bytes) {
#ifdef WAVEMU_CODE_OBJECT_V4
  enum { HIDDEN_PRINTF_BUFFER = 24 / 8, HEADER = 8 };
#else
  enum { HIDDEN_PRINTF_BUFFER = 72 / 8, HEADER = 8 };
#endif
  WAVEMU_GLOBAL unsigned *header =
      ((WAVEMU_GLOBAL unsigned *WAVEMU_CONSTANT *)__builtin_amdgcn_implicitarg_ptr())[HIDDEN_PRINTF_BUFFER];
  unsigned used = __atomic_load_n(header, __ATOMIC_RELAXED);
  do {
    if (HEADER + used + bytes > header[1]) return 0;
  } while (!__atomic_compare_exchange_n(header, &used, used + bytes, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return (WAVEMU_GLOBAL char *)header + HEADER + used;
}
#undef WAVEMU_CONSTANT
#undef WAVEMU_GLOBAL
#undef WAVEMU_IN
