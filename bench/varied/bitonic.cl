// A sort in LDS: a barrier every few instructions.
kernel void bitonic(global uint *out) {
  local uint keys[256];
  uint t = get_local_id(0), g = get_global_id(0);
  keys[t] = (g * 2654435761u) ^ (g >> 3) * 40503u;
  for (uint size = 2; size <= 256; size *= 2)
    for (uint gap = size / 2; gap > 0; gap /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      uint other = t ^ gap;
      if (other > t) {
        uint a = keys[t], b = keys[other];
        if ((a > b) == ((t & size) == 0)) { keys[t] = b; keys[other] = a; }
      }
    }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[g] = keys[t];
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
