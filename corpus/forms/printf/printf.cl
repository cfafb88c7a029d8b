kernel void greet(int n) {
  if (get_global_id(0) == 2) printf("%s %03d %.2f %v2hlx\n", "item", n, 0.125f * n, (uint2)(10, 255));
}
