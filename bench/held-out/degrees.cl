// Atomics: the degrees of a random graph, through LDS for its busiest nodes.
kernel void count_edges(global uint *degree, int edges) {
  local uint busy[64];
  uint t = get_local_id(0), x = get_global_id(0) * 747796405u;
  if (t < 64) busy[t] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int e = 0; e < edges; e++) {
    x = x * 22695477u + 1;
    uint node = (x >> 16) >> (x >> 12 & 15);
    if (node < 64) atomic_inc(&busy[node]); else atomic_inc(&degree[node]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (t < 64) atomic_add(&degree[t], busy[t]);
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
