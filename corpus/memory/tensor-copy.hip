// A tile goes to LDS by the tensor unit, is doubled there, and comes back the same way. Its last column is outside the
// tensor, so that is neither read nor written.
typedef int Group4 __attribute__((ext_vector_type(4)));
typedef int Group8 __attribute__((ext_vector_type(8)));

extern "C" __attribute__((global)) void k(int *matrix) {
  __attribute__((shared)) int tile[40];
  unsigned long address = (unsigned long)matrix;
  int lds = (int)(unsigned long)(__attribute__((address_space(3))) int *)tile;
  Group4 where = {1, lds, (int)address, (int)(address >> 32 | 2u << 30)};
  // Dwords; a tensor of 3 by 10 with rows 4 apart; a tile of 4 by 10.
  Group8 shape = {2 << 16, 3 << 16, 10 << 16, 4 << 16, 10, 4, 0, 0};

  __builtin_amdgcn_tensor_load_to_lds_d2(where, shape, 0);
  __builtin_amdgcn_s_wait_tensorcnt(0);
  for (int i = __builtin_amdgcn_workitem_id_x(); i < 40; i += 32) tile[i] *= 2;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  __builtin_amdgcn_tensor_store_from_lds_d2(where, shape, 0);
  __builtin_amdgcn_s_wait_tensorcnt(0);
}
