// Each work-group adds up its 64 numbers. This has a bug, which docs/debugging.md tracks down.
kernel void sum(global const int *in, global int *out) {
  local int part[64];
  int t = get_local_id(0);
  part[t] = in[get_global_id(0)];
  for (int gap = 32; gap > 1; gap /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < gap) part[t] += part[t + gap];
  }
  if (t == 0) out[get_group_id(0)] = part[0];
}
