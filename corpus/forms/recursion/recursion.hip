__attribute__((device)) unsigned depth(unsigned n, const unsigned *seen) {
  volatile unsigned room[16];
  room[n % 16] = n;
  return n == 0 ? *seen : depth(n - 1, seen) + room[n % 16];
}

__attribute__((global)) void recurse(unsigned *out, unsigned n) {
  unsigned item = __builtin_amdgcn_workitem_id_x();
  out[item] = depth(n, &item);
}
