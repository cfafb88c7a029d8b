// float4 and its kin.
#pragma once
#include <hip/hip_common.h>

template <class T, unsigned N> struct HIP_vector_type;
template <class T> struct __wavemu_same { using type = T; };

#define WAVEMU_VECTOR(N, alignment, members, parameters, initializers, splat)       \
  template <class T> struct alignas(alignment * sizeof(T)) HIP_vector_type<T, N> {  \
    T WAVEMU_UNWRAP members;                                                        \
    HIP_vector_type() = default;                                                    \
    WAVEMU_BOTH constexpr HIP_vector_type parameters : WAVEMU_UNWRAP initializers {} \
    template <unsigned M = N, class = char[M - 1 ? 1 : -1]>                         \
    WAVEMU_BOTH constexpr explicit HIP_vector_type(T all) : HIP_vector_type splat {} \
    WAVEMU_BOTH T &operator[](size_t i) { return reinterpret_cast<T *>(this)[i]; }  \
    WAVEMU_BOTH T operator[](size_t i) const { return reinterpret_cast<const T *>(this)[i]; } \
  };
#define WAVEMU_UNWRAP(...) __VA_ARGS__
WAVEMU_VECTOR(1, 1, (x), (T x), (x(x)), (all))
WAVEMU_VECTOR(2, 2, (x, y), (T x, T y), (x(x), y(y)), (all, all))
WAVEMU_VECTOR(3, 1, (x, y, z), (T x, T y, T z), (x(x), y(y), z(z)), (all, all, all))
WAVEMU_VECTOR(4, 4, (x, y, z, w), (T x, T y, T z, T w), (x(x), y(y), z(z), w(w)), (all, all, all, all))

#define WAVEMU_V HIP_vector_type<T, N>
#define WAVEMU_SCALAR typename __wavemu_same<T>::type
#define WAVEMU_GENERIC template <class T, unsigned N> WAVEMU_BOTH
#define WAVEMU_ELEMENTWISE(op)                                                                        \
  WAVEMU_GENERIC WAVEMU_V &operator op##=(WAVEMU_V &a, const WAVEMU_V &b) {                           \
    for (unsigned i = 0; i < N; i++) a[i] op##= b[i];                                                 \
    return a;                                                                                         \
  }                                                                                                   \
  WAVEMU_GENERIC WAVEMU_V &operator op##=(WAVEMU_V &a, WAVEMU_SCALAR b) { return a op##= WAVEMU_V(b); } \
  WAVEMU_GENERIC WAVEMU_V operator op(WAVEMU_V a, const WAVEMU_V &b) { return a op##= b; }            \
  WAVEMU_GENERIC WAVEMU_V operator op(WAVEMU_V a, WAVEMU_SCALAR b) { return a op##= b; }              \
  WAVEMU_GENERIC WAVEMU_V operator op(WAVEMU_SCALAR a, const WAVEMU_V &b) { return WAVEMU_V(a) op b; }
WAVEMU_ELEMENTWISE(+) WAVEMU_ELEMENTWISE(-) WAVEMU_ELEMENTWISE(*) WAVEMU_ELEMENTWISE(/) WAVEMU_ELEMENTWISE(%)
WAVEMU_ELEMENTWISE(&) WAVEMU_ELEMENTWISE(|) WAVEMU_ELEMENTWISE(^) WAVEMU_ELEMENTWISE(<<) WAVEMU_ELEMENTWISE(>>)
WAVEMU_GENERIC WAVEMU_V operator-(const WAVEMU_V &a) { return a * T(-1); }
WAVEMU_GENERIC bool operator==(const WAVEMU_V &a, const WAVEMU_V &b) {
  for (unsigned i = 0; i < N; i++)
    if (a[i] != b[i]) return false;
  return true;
}
WAVEMU_GENERIC bool operator!=(const WAVEMU_V &a, const WAVEMU_V &b) { return !(a == b); }

#define WAVEMU_VECTORS(name, T)                                                              \
  using name##1 = HIP_vector_type<T, 1>;                                                     \
  using name##2 = HIP_vector_type<T, 2>;                                                     \
  using name##3 = HIP_vector_type<T, 3>;                                                     \
  using name##4 = HIP_vector_type<T, 4>;                                                     \
  WAVEMU_BOTH name##1 make_##name##1(T x) { return {x}; }                                    \
  WAVEMU_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; }                            \
  WAVEMU_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                    \
  WAVEMU_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
WAVEMU_VECTORS(char, char) WAVEMU_VECTORS(uchar, unsigned char)
WAVEMU_VECTORS(short, short) WAVEMU_VECTORS(ushort, unsigned short)
WAVEMU_VECTORS(int, int) WAVEMU_VECTORS(uint, unsigned)
WAVEMU_VECTORS(long, long) WAVEMU_VECTORS(ulong, unsigned long)
WAVEMU_VECTORS(longlong, long long) WAVEMU_VECTORS(ulonglong, unsigned long long)
WAVEMU_VECTORS(float, float) WAVEMU_VECTORS(double, double)
using uint = unsigned;
using uchar = unsigned char;
using ushort = unsigned short;
