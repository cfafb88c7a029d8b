// Sound kernels whose groups and waves share memory.
#define DEVICE memory_scope_device

kernel void locked(global atomic_int *lock, global int *totals) {
  int t = get_local_id(0), expected = 0;
  while (t == 0 && !atomic_compare_exchange_strong_explicit(lock, &expected, 1, memory_order_acquire, memory_order_relaxed, DEVICE))
    expected = 0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  totals[t] += get_group_id(0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (t == 0) atomic_store_explicit(lock, 0, memory_order_release, DEVICE);
}

// Each group waits for the one before it.
kernel void chained(global atomic_int *ready, global int *sums) {
  int t = get_local_id(0), g = get_group_id(0);
  while (t == 0 && g > 0 && !atomic_load_explicit(&ready[g - 1], memory_order_acquire, DEVICE)) {}
  barrier(CLK_GLOBAL_MEM_FENCE);
  sums[g * 128 + t] = (g > 0 ? sums[g * 128 - 1 - t] : 0) + 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (t == 127) atomic_store_explicit(&ready[g], 1, memory_order_release, DEVICE);
}

// The last group to finish adds up the others' parts, and resets the counter.
kernel void last_one(global atomic_int *finished, global int *parts, global int *totals) {
  local int last;
  int t = get_local_id(0), groups = get_num_groups(0);
  parts[get_global_id(0)] = get_group_id(0);
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (t == 0) last = atomic_fetch_add_explicit(finished, 1, memory_order_acq_rel, DEVICE) == groups - 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (!last) return;
  for (int g = 0; g < groups; g++) totals[t] += parts[g * 128 + t];
  if (t == 0) *(global int *)finished = 0;
}

// A store after another wave's load needs no fence for global memory, and all may store one value.
kernel void reverse_in_place(global uchar *bytes, global int *touched) {
  local uchar staged[128];
  int t = get_local_id(0), first = get_group_id(0) * 128;
  staged[t] = bytes[first + 127 - t];
  barrier(CLK_LOCAL_MEM_FENCE);
  bytes[first + t] = staged[t];
  *touched = 1;
}
