#pragma once
#include <hip/narrow_floats.h>

WAVEMU_NARROW_FLOAT(__half, __half2, _Float16, half)
using half = __half;
using half2 = __half2;
WAVEMU_BOTH __half2 __h2div(__half2 a, __half2 b) { return a / b; }
