// Double precision: a polynomial from a table of coefficients.
kernel void horner(global const double *c, global double *out, int terms) {
  double x = get_global_id(0) * (1.0 / 65536), p = 0, dp = 0;
  for (int k = 0; k < terms; k++) {
    dp = dp * x + p;
    p = p * x + c[k];
  }
  out[get_global_id(0)] = p + dp;
}
