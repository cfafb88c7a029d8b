// Barriers, work across lanes, atomics and bit operations.
#pragma once
#include <hip/hip_vector_types.h>

static constexpr int warpSize = WAVEMU_WAVE_SIZE;

WAVEMU_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
WAVEMU_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
WAVEMU_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
WAVEMU_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
WAVEMU_DEVICE void __syncwarp(unsigned long long = ~0ull) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

WAVEMU_DEVICE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
WAVEMU_DEVICE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
WAVEMU_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
WAVEMU_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
WAVEMU_DEVICE unsigned __ffs(unsigned x) { return __builtin_ffs(x); }
WAVEMU_DEVICE unsigned __ffsll(unsigned long long x) { return __builtin_ffsll(x); }
WAVEMU_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
WAVEMU_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
WAVEMU_DEVICE int __mulhi(int a, int b) { return (long long)a * b >> 32; }
WAVEMU_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
WAVEMU_DEVICE long long __mul64hi(long long a, long long b) { return (__int128)a * b >> 64; }
WAVEMU_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
WAVEMU_DEVICE int __mul24(int a, int b) { return unsigned(int(unsigned(a) << 8) >> 8) * (int(unsigned(b) << 8) >> 8); }
WAVEMU_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
WAVEMU_DEVICE unsigned __sad(int a, int b, unsigned sum) { return sum + (a > b ? unsigned(a) - b : unsigned(b) - a); }
WAVEMU_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a > b ? a - b : b - a); }
WAVEMU_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return ((unsigned long long)high << 32 | low) << (shift & 31) >> 32;
}
WAVEMU_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return ((unsigned long long)high << 32 | low) >> (shift & 31);
}
WAVEMU_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned long long bytes = (unsigned long long)high << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; i++) result |= (bytes >> (selectors >> 4 * i & 7) * 8 & 0xff) << 8 * i;
  return result;
}

#define WAVEMU_BIT_CAST(name, To, From) WAVEMU_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
WAVEMU_BIT_CAST(__float_as_int, int, float) WAVEMU_BIT_CAST(__int_as_float, float, int)
WAVEMU_BIT_CAST(__float_as_uint, unsigned, float) WAVEMU_BIT_CAST(__uint_as_float, float, unsigned)
WAVEMU_BIT_CAST(__double_as_longlong, long long, double) WAVEMU_BIT_CAST(__longlong_as_double, double, long long)
template <class T> WAVEMU_DEVICE T __ldg(const T *address) { return *address; }
WAVEMU_DEVICE long long clock64() { return __builtin_readcyclecounter(); }
WAVEMU_DEVICE void __trap() { __builtin_trap(); }

WAVEMU_DEVICE unsigned __lane_id() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
WAVEMU_DEVICE unsigned long long __ballot(int predicate) { return __builtin_amdgcn_ballot_w64(predicate != 0); }
WAVEMU_DEVICE unsigned long long __activemask() { return __ballot(1); }
WAVEMU_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
WAVEMU_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }
WAVEMU_DEVICE unsigned long long __ballot_sync(unsigned long long mask, int p) { return __ballot(p) & mask; }
WAVEMU_DEVICE int __any_sync(unsigned long long mask, int p) { return __ballot_sync(mask, p) != 0; }
WAVEMU_DEVICE int __all_sync(unsigned long long mask, int p) { return __ballot_sync(mask, !p) == 0; }

template <class T> WAVEMU_DEVICE T __wavemu_from_lane(T value, int lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (int &word : words) word = __builtin_amdgcn_ds_bpermute(lane * 4, word);
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}
// Each shuffle works within runs of `width` lanes. A lane whose source is outside its run keeps its own value.
#define WAVEMU_SHUFFLE(name, source)                                                                     \
  template <class T> WAVEMU_DEVICE T name(T value, int n, int width = warpSize) {                        \
    int self = __lane_id(), first = self & -width, lane = source;                                        \
    return __wavemu_from_lane(value, lane < first + width ? lane : self);                                \
  }                                                                                                      \
  template <class T> WAVEMU_DEVICE T name##_sync(unsigned long long, T value, int n, int width = warpSize) { \
    return name(value, n, width);                                                                        \
  }
WAVEMU_SHUFFLE(__shfl, first + (n & (width - 1)))
WAVEMU_SHUFFLE(__shfl_up, self - n < first ? self : self - n)
WAVEMU_SHUFFLE(__shfl_down, self + n)
WAVEMU_SHUFFLE(__shfl_xor, self ^ n)

#define WAVEMU_ATOMIC(name, builtin, scope)                                               \
  template <class T> WAVEMU_DEVICE T name(T *address, typename __wavemu_same<T>::type value) { \
    return builtin(address, value, __ATOMIC_RELAXED, scope);                              \
  }
#define WAVEMU_ATOMICS(suffix, scope)                                                               \
  WAVEMU_ATOMIC(atomicAdd##suffix, __hip_atomic_fetch_add, scope)                                   \
  WAVEMU_ATOMIC(atomicSub##suffix, __hip_atomic_fetch_sub, scope)                                   \
  WAVEMU_ATOMIC(atomicMin##suffix, __hip_atomic_fetch_min, scope)                                   \
  WAVEMU_ATOMIC(atomicMax##suffix, __hip_atomic_fetch_max, scope)                                   \
  WAVEMU_ATOMIC(atomicAnd##suffix, __hip_atomic_fetch_and, scope)                                   \
  WAVEMU_ATOMIC(atomicOr##suffix, __hip_atomic_fetch_or, scope)                                     \
  WAVEMU_ATOMIC(atomicXor##suffix, __hip_atomic_fetch_xor, scope)                                   \
  WAVEMU_ATOMIC(atomicExch##suffix, __hip_atomic_exchange, scope)                                   \
  template <class T>                                                                                \
  WAVEMU_DEVICE T atomicCAS##suffix(T *address, typename __wavemu_same<T>::type old,                \
                                    typename __wavemu_same<T>::type value) {                        \
    __hip_atomic_compare_exchange_strong(address, &old, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
    return old;                                                                                     \
  }
WAVEMU_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
WAVEMU_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP)
WAVEMU_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)
WAVEMU_ATOMIC(unsafeAtomicAdd, __hip_atomic_fetch_add, __HIP_MEMORY_SCOPE_AGENT)
WAVEMU_DEVICE unsigned atomicInc(unsigned *address, unsigned limit) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}
WAVEMU_DEVICE unsigned atomicDec(unsigned *address, unsigned limit) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}

WAVEMU_DEVICE int __syncthreads_count(int predicate) {
  __shared__ int count;
  __syncthreads();
  count = 0;
  __syncthreads();
  if (predicate) atomicAdd_block(&count, 1);
  __syncthreads();
  return count;
}
WAVEMU_DEVICE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
WAVEMU_DEVICE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }
