// Byte gathers: a state machine over a slice of text for each work-item.
kernel void automaton(global const uchar *next, global const uchar *text, global uint *out, int length) {
  uint i = get_global_id(0), state = i & 63, visits = 0;
  for (int k = 0; k < length; k++) {
    state = (next[state * 256 + text[i * length + k]] + k) & 63;
    visits += state;
  }
  out[i] = visits;
}
kernel void digest(global const uint *data, global uint *out, int count) {
  uint i = get_global_id(0), h = 0;
  for (int k = i; k < count; k += 256) h = h * 31 + data[k];
  out[i] = h;
}
