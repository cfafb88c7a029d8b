// 64-bit integers: Montgomery multiplication.
kernel void modpow(global uint *out, int rounds) {
  const ulong modulus = 998244353, inverse = 998244351;
  ulong x = get_global_id(0) + 2, y = 1;
  for (int r = 0; r < rounds; r++) {
    ulong t = x * y + r;
    y = (t + (uint)(t * inverse) * modulus) >> 32;
    if (y >= modulus) y -= modulus;
  }
  out[get_global_id(0)] = y;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
