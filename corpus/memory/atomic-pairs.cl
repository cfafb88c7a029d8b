// Both halves of the counter rise together, so a torn read or a lost update shows.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void k(global ulong *counter, global uint *counts) {
  for (int i = 0; i < 16; i++) {
    __atomic_fetch_add(counter, 0x100000001ul, __ATOMIC_RELAXED);
    ulong seen = __atomic_load_n(counter, __ATOMIC_RELAXED);
    __atomic_fetch_add(counts + ((uint)seen != seen >> 32), 1, __ATOMIC_RELAXED);
  }
}
