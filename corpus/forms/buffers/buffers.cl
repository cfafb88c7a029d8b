#include "step.h"

global uint seed = 1;
global uint totals[2] = {100, 200};

// Adds row 0 to row 1, which the table of addresses points to.
kernel void through_table(global const ulong *rows, global uint *out, local uint *shared, uint scale, float bias) {
  uint i = get_global_id(0);
  shared[i] = ((global uint *)rows[0])[i] + ((global uint *)rows[1])[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = shared[3 - i] * scale + (uint)bias + seed * STEP;
  if (i == 0) totals[1] += seed;
}

kernel void copy_bytes(global const uchar *from, global uchar *to) { to[get_global_id(0)] = from[get_global_id(0)]; }
