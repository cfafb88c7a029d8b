// Scratch: a ring of recent values in a private array.
kernel void window(global uint *out, int steps) {
  uint ring[64], x = get_global_id(0), sum = 0;
  for (int k = 0; k < 64; k++) ring[k] = x + k;
  for (int k = 0; k < steps; k++) {
    x = ring[(k + 40) & 63] + ring[(k + 9) & 63] * 5;
    sum ^= ring[x & 63];
    ring[k & 63] = x;
  }
  out[get_global_id(0)] = sum;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
