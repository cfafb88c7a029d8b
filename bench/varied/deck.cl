// A private array with run-time indices, which lives in scratch.
kernel void deal(global uint *out, int rounds) {
  uint deck[128], x = get_global_id(0), h = 0;
  for (int i = 0; i < 128; i++) deck[i] = i * x;
  for (int r = 0; r < rounds; r++) {
    x = x * 1664525u + 1013904223u;
    uint j = x >> 25, card = deck[j];
    deck[j] = deck[r & 127];
    deck[r & 127] = card + r;
  }
  for (int i = 0; i < 128; i++) h = h * 33 + deck[i];
  out[get_global_id(0)] = h;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
