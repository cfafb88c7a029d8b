// Maths on the device, from the compiler where it is exact and from libclc otherwise.
#pragma once
#include <hip/hip_common.h>

// The attribute lets these live beside the host library's functions, and be preferred in device code.
#define WAVEMU_MATH static WAVEMU_DEVICE __attribute__((enable_if(true, "")))
#define WAVEMU_OVERLOADS(name, single, twice, parameters, arguments)              \
  WAVEMU_MATH float name##f parameters(float) { return single arguments; }        \
  WAVEMU_MATH float name parameters(float) { return single arguments; }           \
  WAVEMU_MATH double name parameters(double) { return twice arguments; }          \
  namespace std { using ::name; using ::name##f; }
#define WAVEMU_ONE(T) (T x)
#define WAVEMU_TWO(T) (T x, T y)
#define WAVEMU_THREE(T) (T x, T y, T z)
#define WAVEMU_SCALED(T) (T x, int y)
#define WAVEMU_SPLIT(T) (T x, int *y)

#define WAVEMU_BUILTIN(name, parameters, arguments) \
  WAVEMU_OVERLOADS(name, __builtin_##name##f, __builtin_##name, parameters, arguments)
#define WAVEMU_BUILTIN_1(name) WAVEMU_BUILTIN(name, WAVEMU_ONE, (x))
#define WAVEMU_BUILTIN_2(name) WAVEMU_BUILTIN(name, WAVEMU_TWO, (x, y))
WAVEMU_BUILTIN_1(sqrt) WAVEMU_BUILTIN_1(fabs) WAVEMU_BUILTIN_1(floor) WAVEMU_BUILTIN_1(ceil) WAVEMU_BUILTIN_1(trunc)
WAVEMU_BUILTIN_1(round) WAVEMU_BUILTIN_1(rint) WAVEMU_BUILTIN_1(nearbyint)
WAVEMU_BUILTIN_2(fmin) WAVEMU_BUILTIN_2(fmax) WAVEMU_BUILTIN_2(copysign)
WAVEMU_BUILTIN(fma, WAVEMU_THREE, (x, y, z))
WAVEMU_BUILTIN(ldexp, WAVEMU_SCALED, (x, y))
WAVEMU_BUILTIN(frexp, WAVEMU_SPLIT, (x, y))
WAVEMU_OVERLOADS(scalbn, ldexp, ldexp, WAVEMU_SCALED, (x, y))

// libclc's functions go by their mangled names, which start with the length of the plain one.
#define WAVEMU_LIBCLC(length, name, parameters, arguments, floats, doubles)                     \
  __device__ float __wavemu_##name parameters(float) __asm("_Z" #length #name floats);          \
  __device__ double __wavemu_##name parameters(double) __asm("_Z" #length #name doubles);       \
  WAVEMU_OVERLOADS(name, __wavemu_##name, __wavemu_##name, parameters, arguments)
#define WAVEMU_LIBCLC_1(length, name) WAVEMU_LIBCLC(length, name, WAVEMU_ONE, (x), "f", "d")
#define WAVEMU_LIBCLC_2(length, name) WAVEMU_LIBCLC(length, name, WAVEMU_TWO, (x, y), "ff", "dd")
WAVEMU_LIBCLC_1(3, sin) WAVEMU_LIBCLC_1(3, cos) WAVEMU_LIBCLC_1(3, tan)
WAVEMU_LIBCLC_1(4, asin) WAVEMU_LIBCLC_1(4, acos) WAVEMU_LIBCLC_1(4, atan)
WAVEMU_LIBCLC_1(4, sinh) WAVEMU_LIBCLC_1(4, cosh) WAVEMU_LIBCLC_1(4, tanh)
WAVEMU_LIBCLC_1(5, asinh) WAVEMU_LIBCLC_1(5, acosh) WAVEMU_LIBCLC_1(5, atanh)
WAVEMU_LIBCLC_1(5, sinpi) WAVEMU_LIBCLC_1(5, cospi) WAVEMU_LIBCLC_1(5, rsqrt) WAVEMU_LIBCLC_1(4, cbrt)
WAVEMU_LIBCLC_1(3, exp) WAVEMU_LIBCLC_1(4, exp2) WAVEMU_LIBCLC_1(5, exp10) WAVEMU_LIBCLC_1(5, expm1)
WAVEMU_LIBCLC_1(3, log) WAVEMU_LIBCLC_1(4, log2) WAVEMU_LIBCLC_1(5, log10) WAVEMU_LIBCLC_1(5, log1p)
WAVEMU_LIBCLC_1(4, logb) WAVEMU_LIBCLC_1(3, erf) WAVEMU_LIBCLC_1(4, erfc)
WAVEMU_LIBCLC_1(6, tgamma) WAVEMU_LIBCLC_1(6, lgamma)
WAVEMU_LIBCLC_2(3, pow) WAVEMU_LIBCLC_2(5, atan2) WAVEMU_LIBCLC_2(5, hypot) WAVEMU_LIBCLC_2(4, fmod)
WAVEMU_LIBCLC_2(4, fdim) WAVEMU_LIBCLC_2(9, remainder) WAVEMU_LIBCLC_2(9, nextafter)
WAVEMU_MATH float pow(float x, int y) { return pow(x, float(y)); }
WAVEMU_MATH double pow(double x, int y) { return pow(x, double(y)); }

#define WAVEMU_REAL(T, f)                                                         \
  WAVEMU_MATH bool isnan(T x) { return __builtin_isnan(x); }                      \
  WAVEMU_MATH bool isinf(T x) { return __builtin_isinf(x); }                      \
  WAVEMU_MATH bool isfinite(T x) { return __builtin_isfinite(x); }                \
  WAVEMU_MATH bool signbit(T x) { return __builtin_signbit(x); }                  \
  WAVEMU_MATH T abs(T x) { return fabs(x); }                                      \
  WAVEMU_MATH long lrint##f(T x) { return rint(x); }                              \
  WAVEMU_MATH long lround##f(T x) { return round(x); }                            \
  WAVEMU_MATH T modf##f(T x, T *whole) { return copysign(isinf(*whole = trunc(x)) ? T(0) : x - *whole, x); } \
  WAVEMU_MATH void sincos##f(T x, T *s, T *c) { *s = sin(x), *c = cos(x); }
WAVEMU_REAL(float, f) WAVEMU_REAL(double, )
WAVEMU_MATH int abs(int x) { return x < 0 ? -x : x; }
WAVEMU_MATH long abs(long x) { return x < 0 ? -x : x; }
WAVEMU_MATH long labs(long x) { return abs(x); }
WAVEMU_MATH long long abs(long long x) { return x < 0 ? -x : x; }
WAVEMU_MATH long long llabs(long long x) { return abs(x); }

#define WAVEMU_EXTREMES(A, B, T, least, most)                             \
  WAVEMU_BOTH T min(A a, B b) { T x = a, y = b; return least; }           \
  WAVEMU_BOTH T max(A a, B b) { T x = a, y = b; return most; }
#define WAVEMU_ORDERED(A, B, T) WAVEMU_EXTREMES(A, B, T, y < x ? y : x, x < y ? y : x)
#define WAVEMU_INTEGER(T)                                                                    \
  WAVEMU_ORDERED(T, T, T) WAVEMU_ORDERED(unsigned T, unsigned T, unsigned T)                 \
  WAVEMU_ORDERED(T, unsigned T, unsigned T) WAVEMU_ORDERED(unsigned T, T, unsigned T)
#define WAVEMU_MIXED(A, B) WAVEMU_EXTREMES(A, B, double, __builtin_fmin(x, y), __builtin_fmax(x, y))
WAVEMU_INTEGER(int) WAVEMU_INTEGER(long) WAVEMU_INTEGER(long long)
WAVEMU_EXTREMES(float, float, float, __builtin_fminf(x, y), __builtin_fmaxf(x, y))
WAVEMU_MIXED(double, double) WAVEMU_MIXED(float, double) WAVEMU_MIXED(double, float)

// The fast forms, which are the hardware's own approximations.
WAVEMU_MATH float __sinf(float x) { return __builtin_amdgcn_sinf(__builtin_amdgcn_fractf(x * 0.15915494f)); }
WAVEMU_MATH float __cosf(float x) { return __builtin_amdgcn_cosf(__builtin_amdgcn_fractf(x * 0.15915494f)); }
WAVEMU_MATH void __sincosf(float x, float *s, float *c) { *s = __sinf(x), *c = __cosf(x); }
WAVEMU_MATH float __fdividef(float x, float y) { return x * __builtin_amdgcn_rcpf(y); }
WAVEMU_MATH float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
WAVEMU_MATH float __expf(float x) { return __builtin_amdgcn_exp2f(x * 1.442695f); }
WAVEMU_MATH float __exp10f(float x) { return __builtin_amdgcn_exp2f(x * 3.321928f); }
WAVEMU_MATH float __log2f(float x) { return __builtin_amdgcn_logf(x); }
WAVEMU_MATH float __logf(float x) { return __builtin_logf(x); }
WAVEMU_MATH float __log10f(float x) { return __builtin_log10f(x); }
WAVEMU_MATH float __powf(float x, float y) { return pow(x, y); }
WAVEMU_MATH float __saturatef(float x) { return fmin(fmax(x, 0.0f), 1.0f); }
WAVEMU_MATH float __frsqrt_rn(float x) { return __builtin_amdgcn_rsqf(x); }

#define WAVEMU_TO_NEAREST(T, letter)                                \
  WAVEMU_MATH T __##letter##add_rn(T x, T y) { return x + y; }      \
  WAVEMU_MATH T __##letter##sub_rn(T x, T y) { return x - y; }      \
  WAVEMU_MATH T __##letter##mul_rn(T x, T y) { return x * y; }      \
  WAVEMU_MATH T __##letter##div_rn(T x, T y) { return x / y; }      \
  WAVEMU_MATH T __##letter##rcp_rn(T x) { return 1 / x; }           \
  WAVEMU_MATH T __##letter##sqrt_rn(T x) { return sqrt(x); }
WAVEMU_TO_NEAREST(float, f) WAVEMU_TO_NEAREST(double, d)
WAVEMU_MATH float __fmaf_rn(float x, float y, float z) { return fma(x, y, z); }
WAVEMU_MATH double __fma_rn(double x, double y, double z) { return fma(x, y, z); }

#define WAVEMU_CONVERSIONS(Real, name, Whole)                              \
  WAVEMU_MATH Whole __##Real##2##name##_rn(Real x) { return rint(x); }     \
  WAVEMU_MATH Whole __##Real##2##name##_rz(Real x) { return x; }           \
  WAVEMU_MATH Whole __##Real##2##name##_ru(Real x) { return ceil(x); }     \
  WAVEMU_MATH Whole __##Real##2##name##_rd(Real x) { return floor(x); }    \
  WAVEMU_MATH Real __##name##2##Real##_rn(Whole x) { return x; }
WAVEMU_CONVERSIONS(float, int, int) WAVEMU_CONVERSIONS(float, uint, unsigned) WAVEMU_CONVERSIONS(float, ll, long long)
WAVEMU_CONVERSIONS(double, int, int) WAVEMU_CONVERSIONS(double, uint, unsigned) WAVEMU_CONVERSIONS(double, ll, long long)
WAVEMU_MATH float __double2float_rn(double x) { return x; }
