// Atomics on global memory.
kernel void scatter(global uint *bins, int rounds) {
  uint x = get_global_id(0);
  for (int r = 0; r < rounds; r++) {
    x = x * 1664525u + 1013904223u;
    atomic_add(&bins[x >> 16], x & 255);
    atomic_max(&bins[65536 + (x >> 20)], x);
  }
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
