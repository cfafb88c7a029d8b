// A divergent loop: binary greatest common divisors.
kernel void gcds(global uint *out, int rounds) {
  uint i = get_global_id(0), sum = 0;
  for (int r = 0; r < rounds; r++) {
    uint a = (i * 2654435761u + r) | 1, b = (i + r * 40503u) * 2246822519u | 1;
    while (a != b) {
      uint d = a > b ? a - b : b - a;
      b = min(a, b);
      a = d >> (31 - clz(d & -d));
    }
    sum += a;
  }
  out[i] = sum;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
