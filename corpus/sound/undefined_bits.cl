// Sound kernels that move undefined bits about without ever using one.
typedef struct { char tag; int value; short extra; } Padded;
typedef union { uint word; uchar bytes[4]; ushort halves[2]; } Parts;

__attribute__((noinline)) Padded make(int i) {
  Padded p;
  p.tag = i & 3;
  p.value = 3 * i;
  if (p.tag == 1) p.extra = i;
  return p;
}

kernel void pack(global Padded *records, global short3 *triples) {
  local Padded staged[64];
  int t = get_local_id(0), i = get_global_id(0);
  staged[t] = make(i);
  barrier(CLK_LOCAL_MEM_FENCE);
  records[i] = staged[t];
  short3 triple;
  triple.x = i, triple.y = 1, triple.z = 2;
  triples[i] = triple * (short)2;
}

kernel void unpack(global const Padded *records, global const short3 *triples, global int *out) {
  int i = get_global_id(0);
  Padded p = records[i];
  short3 triple = triples[i] + (short)1;
  out[i] = p.value + (p.tag == 1 ? p.extra : 0) + triple.x + triple.y + triple.z;
}

kernel void parts(global const int *iota, global int *out) {
  int i = get_global_id(0), n = iota[i] & 7, sum = 0, last;
  Parts u;
  u.bytes[i & 1] = n;
  u.halves[1] = i;
  int some[8];
  for (int k = 0; k <= n; k++) some[k] = last = k;
  for (int k = 0; k <= n; k++) sum += some[iota[k]];
  uchar4 bytes;
  bytes.x = n, bytes.w = 1;
  bytes += bytes;
  float4 floats;
  floats.y = n;
  floats *= floats;
  long wide;
  ((private int *)&wide)[0] = n;
  out[i] = (u.word >> 8 * (i & 1) & 0xff) + (u.word >> 16) + sum + last + bytes.x + bytes.w + (int)floats.y + (int)(wide * 3);
}

// A tile with a spare column, of which only a part is written, and read back by a select.
kernel void ragged(global int *out, int count) {
  local short tile[8][9];
  int t = get_local_id(0);
  if (t < count) tile[t / 8][t % 8] = t;
  barrier(CLK_LOCAL_MEM_FENCE);
  int other = t % 8 * 8 + t / 8;
  short found = tile[t % 8][t / 8];
  out[get_global_id(0)] = other < count ? found : -1;
}
