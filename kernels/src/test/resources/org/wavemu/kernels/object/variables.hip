#define DEVICE __attribute__((device))
#define KERNEL __attribute__((global))

// What the host side of a launch needs.
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);

DEVICE int table[4] = {10, 20, 30, 40};
DEVICE int *second = &table[1];
DEVICE float zeros[100];

DEVICE __attribute__((noinline)) int lookUp(int x) { return x * table[x & 3]; }

namespace blas {
template <class T, int N> KERNEL void scale(T *data, T factor) {
  data[0] = factor * N + lookUp(data[1]) + *second + zeros[(int)data[2]] + "a;\n\"b"[(int)data[3]];
}
template KERNEL void scale<float, 64>(float *, float);
template KERNEL void scale<double, 64>(double *, double);
}

KERNEL void clear(char *bytes, short count) { bytes[count] = 0; }
