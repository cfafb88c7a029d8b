// A divergent loop on 64-bit integers.
kernel void collatz(global uint *out) {
  ulong n = get_global_id(0) + 1;
  uint steps = 0;
  for (; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n >> 1;
  out[get_global_id(0)] = steps;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
