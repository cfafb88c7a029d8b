// Streams of float4, and a reduction in LDS.
kernel void blend(global const uint4 *a, global uint *out) {
  local uint part[256];
  uint t = get_local_id(0);
  float4 v = convert_float4(a[get_global_id(0)] & 1023) * 0.5f + convert_float4(a[get_global_id(0) ^ 4096] & 255);
  part[t] = (uint)(v.x + v.y + v.z + v.w);
  for (uint gap = 128; gap > 0; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < gap) part[t] += part[t + gap];
  }
  if (t == 0) out[get_group_id(0)] = part[0];
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
