// 64-bit multiplies, shifts and rotations.
kernel void splitmix(global ulong *out, int rounds) {
  ulong state = get_global_id(0), sum = 0;
  for (int r = 0; r < rounds; r++) {
    ulong z = state += 0x9e3779b97f4a7c15ul;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ul;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebul;
    sum = (sum << 7 | sum >> 57) ^ z ^ (z >> 31);
  }
  out[get_global_id(0)] = sum;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
