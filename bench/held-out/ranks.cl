// Sorting: each key counts the smaller ones of its group in LDS.
kernel void ranks(global uint *out) {
  local uint keys[256];
  uint t = get_local_id(0), mine = (get_global_id(0) * 2654435761u & ~255u) | t, rank = 0;
  keys[t] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < 256; k++) rank += keys[k] < mine;
  out[get_group_id(0) * 256 + rank] = mine;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
