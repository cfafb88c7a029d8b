// Strings whose length is a multiple of 4 are stored without their terminator; vectors of 3 take the room of 4.
kernel void k(global const int *n, global const float4 *f) {
  printf("%s %d|%s %d|%-6s|%.2s|%s\n", "item", n[0], "hello", n[1], "", "abcdefgh", "last");
  printf("a:b %%d %c %#x %5.1f %e %g\n", n[0], n[2], f[0].x, f[0].y, f[0].z);
  printf("%s %v3hld\n", "three", vload3(0, n));
  printf("%.2v4hlf %v2hhx %v2hd %ld\n", f[0], (uchar2)(n[0], n[2]), (short2)(n[2], n[1]), (long)n[2] << 40);
}
