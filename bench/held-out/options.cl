// Transcendentals: Black-Scholes prices over a range of volatilities.
float cumulative(float d) { return 1 / (1 + exp(-1.702f * d)); }
kernel void options(global float *out, int steps) {
  float spot = 80 + get_global_id(0) * 0.005f, sum = 0;
  for (int k = 1; k <= steps; k++) {
    float spread = sqrt(0.01f * k), d = log(spot / (90 + 0.01f * k)) / spread + 0.5f * spread;
    sum += spot * cumulative(d) - 45 * cumulative(d - spread);
  }
  out[get_global_id(0)] = sum;
}
