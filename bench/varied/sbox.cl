// Byte loads, byte gathers from a table, and byte stores.
kernel void sbox(global const uchar *table, global const uchar *in, global uchar *out) {
  uint i = get_global_id(0);
  uchar b = in[i];
  for (int r = 0; r < 8; r++) b = table[(b * 7 + r * 256 + (i & 255)) & 4095] + r;
  out[i] = b;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
