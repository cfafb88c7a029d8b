// A 1024-cubed product on the matrix cores, in f16 or, with -DFP8, in fp8. Each wave works out 64 x 64 results from
// operands that are stored with k running fastest. The values are small integers, so every sum is exact.
#define KERNEL extern "C" __attribute__((global))
template <typename T, int N> using Pack = T __attribute__((ext_vector_type(N)));
constexpr int SIZE = 1024, TILES = 4;

#if defined(__GFX9__)
constexpr int LANES = 64, SPLIT = 4;
#elif defined(__GFX11__)
constexpr int LANES = 32, SPLIT = 1;
#else
constexpr int LANES = 32, SPLIT = 2;
#endif
constexpr int RESULTS = 256 / LANES;

#if defined(FP8) && defined(__GFX9__)
typedef unsigned char Element;
typedef long Operand;
constexpr int ONE = 0x40, STEP = 8;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8(a, b, c, 0, 0, 0)
#elif defined(FP8)
typedef unsigned char Element;
typedef Pack<int, 2> Operand;
constexpr int ONE = 0x38, STEP = 8;
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w32_gfx12
#else
typedef unsigned short Element;
typedef Pack<_Float16, 16 / SPLIT> Operand;
constexpr int ONE = 0x3c00, STEP = 0x400;
#if defined(__GFX9__)
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#elif defined(__GFX11__)
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#else
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#endif
#endif

// Each element is 1, 2, -1 or -2.
KERNEL void fill(Element *to, unsigned salt) {
  unsigned i = __builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x();
  unsigned bits = (i * i + salt) * 2654435761u >> 30;
  to[i] = ONE + (bits & 1) * STEP + ((bits >> 1) << (8 * sizeof(Element) - 1));
}

KERNEL __attribute__((amdgpu_flat_work_group_size(64, 64))) void product(const Element *a, const Element *b, float *c) {
  constexpr int DEPTH = sizeof(Operand) / sizeof(Element);
  int item = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();
  int wave = item / LANES, at = item % 16, part = item % LANES / 16;
  if (wave >= 256) return;
  int top = wave / 16 * 64, left = wave % 16 * 64;
  Pack<float, RESULTS> sums[TILES][TILES] = {};
  for (int k = part % SPLIT * DEPTH; k < SIZE; k += DEPTH * SPLIT) {
    Operand rows[TILES], columns[TILES];
    for (int t = 0; t < TILES; t++) {
      rows[t] = *(const Operand *)(a + (top + 16 * t + at) * SIZE + k);
      columns[t] = *(const Operand *)(b + (left + 16 * t + at) * SIZE + k);
    }
    for (int i = 0; i < TILES; i++)
      for (int j = 0; j < TILES; j++) sums[i][j] = MULTIPLY(rows[i], columns[j], sums[i][j]);
  }
#pragma unroll
  for (int t = 0; t < TILES * TILES * RESULTS; t++) {
    int i = t / RESULTS / TILES, j = t / RESULTS % TILES, r = t % RESULTS;
    int row = SPLIT == 1 ? 2 * r + part : part * RESULTS + r;
    c[(top + 16 * i + row) * SIZE + left + 16 * j + at] = sums[i][j][r];
  }
}

KERNEL void digest(const float *c, int *columns) {
  int column = __builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x(), sum = 0;
  for (int row = 0; row < SIZE; row++) sum += (row + 1) * (int)c[row * SIZE + column];
  columns[column] = sum;
}
