// Double precision with division and square roots.
kernel void orbit(global double *out, int steps) {
  double x = 1 + get_global_id(0) * 1e-5, y = 0, u = 0, v = 0.9;
  for (int s = 0; s < steps; s++) {
    double r2 = x * x + y * y, pull = 0.001 / (r2 * sqrt(r2));
    u -= x * pull; v -= y * pull;
    x += u * 0.001; y += v * 0.001;
  }
  out[get_global_id(0)] = x * x + y * y;
}
