// What half and bfloat16 have in common: a struct around the compiler's type, and a pair of them.
#pragma once
#include <hip/hip_runtime.h>

#define WAVEMU_NARROW_OPERATOR(T, T2, op, name)                                                  \
  WAVEMU_BOTH T operator op(T a, T b) { return a.data op b.data; }                               \
  WAVEMU_BOTH T2 operator op(T2 a, T2 b) { return {a.x op b.x, a.y op b.y}; }                    \
  WAVEMU_BOTH T &operator op##=(T &a, T b) { return a = a op b; }                                \
  WAVEMU_BOTH T2 &operator op##=(T2 &a, T2 b) { return a = a op b; }                             \
  WAVEMU_BOTH T __h##name(T a, T b) { return a op b; }                                           \
  WAVEMU_BOTH T2 __h##name##2(T2 a, T2 b) { return a op b; }
#define WAVEMU_NARROW_COMPARISON(T, op, name)                          \
  WAVEMU_BOTH bool operator op(T a, T b) { return a.data op b.data; }  \
  WAVEMU_BOTH bool __h##name(T a, T b) { return a op b; }
#define WAVEMU_NARROW_FUNCTION(T, T2, one, pair, single)     \
  WAVEMU_DEVICE T one(T a) { return single(float(a)); }      \
  WAVEMU_DEVICE T2 pair(T2 a) { return {one(a.x), one(a.y)}; }
#define WAVEMU_NARROW_MATH(T, T2, name) WAVEMU_NARROW_FUNCTION(T, T2, h##name, h2##name, name##f)

// `name` is how the type is spelt in the names of functions.
#define WAVEMU_NARROW_FLOAT(T, T2, Native, name)                                                      \
  struct T {                                                                                          \
    Native data;                                                                                      \
    T() = default;                                                                                    \
    template <class N, class = char[__is_integral(N) ? 1 : -1]> WAVEMU_BOTH constexpr T(N n) : data(n) {} \
    WAVEMU_BOTH constexpr T(Native value) : data(value) {}                                            \
    WAVEMU_BOTH constexpr T(float value) : data(value) {}                                             \
    WAVEMU_BOTH constexpr T(double value) : data(value) {}                                            \
    WAVEMU_BOTH constexpr operator float() const { return data; }                                     \
  };                                                                                                  \
  struct alignas(4) T2 { T x, y; };                                                                   \
  WAVEMU_NARROW_OPERATOR(T, T2, +, add) WAVEMU_NARROW_OPERATOR(T, T2, -, sub)                         \
  WAVEMU_NARROW_OPERATOR(T, T2, *, mul) WAVEMU_NARROW_OPERATOR(T, T2, /, div)                         \
  WAVEMU_NARROW_COMPARISON(T, ==, eq) WAVEMU_NARROW_COMPARISON(T, !=, neu)                            \
  WAVEMU_NARROW_COMPARISON(T, <, lt) WAVEMU_NARROW_COMPARISON(T, <=, le)                              \
  WAVEMU_NARROW_COMPARISON(T, >, gt) WAVEMU_NARROW_COMPARISON(T, >=, ge)                              \
  WAVEMU_BOTH bool __hne(T a, T b) { return a < b || a > b; }                                         \
  WAVEMU_BOTH bool __hisnan(T a) { return a != a; }                                                   \
  WAVEMU_BOTH bool __hisinf(T a) { return __builtin_isinf(float(a)); }                                \
  WAVEMU_BOTH T operator-(T a) { return -a.data; }                                                    \
  WAVEMU_BOTH T2 operator-(T2 a) { return {-a.x, -a.y}; }                                             \
  WAVEMU_NARROW_FUNCTION(T, T2, __hneg, __hneg2, -) WAVEMU_NARROW_FUNCTION(T, T2, __habs, __habs2, fabsf) \
  WAVEMU_NARROW_FUNCTION(T, T2, hrcp, h2rcp, 1 /)                                                     \
  WAVEMU_NARROW_MATH(T, T2, sqrt) WAVEMU_NARROW_MATH(T, T2, rsqrt) WAVEMU_NARROW_MATH(T, T2, exp)     \
  WAVEMU_NARROW_MATH(T, T2, exp2) WAVEMU_NARROW_MATH(T, T2, log) WAVEMU_NARROW_MATH(T, T2, log2)      \
  WAVEMU_NARROW_MATH(T, T2, sin) WAVEMU_NARROW_MATH(T, T2, cos) WAVEMU_NARROW_MATH(T, T2, floor)      \
  WAVEMU_NARROW_MATH(T, T2, ceil) WAVEMU_NARROW_MATH(T, T2, trunc) WAVEMU_NARROW_MATH(T, T2, rint)    \
  WAVEMU_DEVICE T __hfma(T a, T b, T c) { return __builtin_elementwise_fma(a.data, b.data, c.data); } \
  WAVEMU_DEVICE T2 __hfma2(T2 a, T2 b, T2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; } \
  WAVEMU_DEVICE T __hmin(T a, T b) { return fminf(a, b); }                                            \
  WAVEMU_DEVICE T __hmax(T a, T b) { return fmaxf(a, b); }                                            \
  WAVEMU_DEVICE T2 __hmin2(T2 a, T2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }               \
  WAVEMU_DEVICE T2 __hmax2(T2 a, T2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }               \
  WAVEMU_BOTH T __float2##name(float a) { return a; }                                                 \
  WAVEMU_BOTH T __float2##name##_rn(float a) { return a; }                                            \
  WAVEMU_BOTH T __double2##name(double a) { return a; }                                               \
  WAVEMU_BOTH T __int2##name##_rn(int a) { return a; }                                                \
  WAVEMU_BOTH float __##name##2float(T a) { return a; }                                               \
  WAVEMU_DEVICE int __##name##2int_rn(T a) { return rintf(a); }                                       \
  WAVEMU_DEVICE int __##name##2int_rz(T a) { return float(a); }                                       \
  WAVEMU_BIT_CAST(__##name##_as_short, short, T) WAVEMU_BIT_CAST(__short_as_##name, T, short)         \
  WAVEMU_BIT_CAST(__##name##_as_ushort, ushort, T) WAVEMU_BIT_CAST(__ushort_as_##name, T, ushort)     \
  WAVEMU_BOTH T2 make_##name##2(T x, T y) { return {x, y}; }                                          \
  WAVEMU_BOTH T2 __halves2##name##2(T x, T y) { return {x, y}; }                                      \
  WAVEMU_BOTH T2 __##name##2##name##2(T a) { return {a, a}; }                                         \
  WAVEMU_BOTH T2 __float2##name##2_rn(float a) { return {a, a}; }                                     \
  WAVEMU_BOTH T2 __floats2##name##2_rn(float x, float y) { return {x, y}; }                           \
  WAVEMU_BOTH T2 __float22##name##2_rn(float2 a) { return {a.x, a.y}; }                               \
  WAVEMU_BOTH float2 __##name##22float2(T2 a) { return {a.x, a.y}; }                                  \
  WAVEMU_BOTH T __low2##name(T2 a) { return a.x; }                                                    \
  WAVEMU_BOTH T __high2##name(T2 a) { return a.y; }                                                   \
  WAVEMU_BOTH float __low2float(T2 a) { return a.x; }                                                 \
  WAVEMU_BOTH float __high2float(T2 a) { return a.y; }                                                \
  WAVEMU_BOTH T2 __lowhigh2highlow(T2 a) { return {a.y, a.x}; }                                       \
  WAVEMU_DEVICE T atomicAdd(T *address, T a) { return atomicAdd(&address->data, a.data); }            \
  WAVEMU_DEVICE T2 atomicAdd(T2 *address, T2 a) {                                                     \
    return {atomicAdd(&address->x, a.x), atomicAdd(&address->y, a.y)};                                \
  }
