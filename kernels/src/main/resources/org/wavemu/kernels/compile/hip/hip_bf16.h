#pragma once
#include <hip/narrow_floats.h>

WAVEMU_NARROW_FLOAT(__hip_bfloat16, __hip_bfloat162, __bf16, bfloat16)
