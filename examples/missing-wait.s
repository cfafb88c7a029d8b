; out[i] = a[i] + b[i], but the wait covers only the first load. A GPU would usually give the right sums.
.text
.globl add
.p2align 8
.type add,@function
add:
  s_load_dwordx4 s[4:7], s[0:1], 0
  s_load_dwordx2 s[8:9], s[0:1], 16
  v_lshlrev_b32 v0, 2, v0
  s_waitcnt lgkmcnt(0)
  global_load_dword v1, v0, s[4:5]
  global_load_dword v2, v0, s[6:7]
  s_waitcnt vmcnt(1)
  v_add_u32 v1, v1, v2
  global_store_dword v0, v1, s[8:9]
  s_endpgm
.size add, .-add

.rodata
.p2align 6
.amdhsa_kernel add
  .amdhsa_kernarg_size 24
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 10
.end_amdhsa_kernel
