// Transcendentals, through the library and native.
kernel void waves(global float *out, int terms) {
  float x = get_global_id(0) * 1e-4f, sum = 0;
  for (int k = 1; k <= terms; k++) {
    float t = x + k * 0.01f;
    sum += exp(-t * 0.1f) * (2 + sin(t)) + log(1 + t) / k + native_exp2(-t) * (1 + native_cos(t));
  }
  out[get_global_id(0)] = sum;
}
