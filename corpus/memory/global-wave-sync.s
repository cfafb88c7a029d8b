; Three groups count themselves in GDS and meet at a device-wide barrier, so each then reads 3.
; Then each waits at a semaphore, which the first group opens for one and for two more.
.text
.globl init
.p2align 8
.type init,@function
init:
  s_mov_b32 m0, 4
  v_mov_b32 v0, 0
  v_mov_b32 v1, 2
  ds_write_b32 v0, v0 gds
  s_waitcnt lgkmcnt(0)
  ds_gws_init v1 gds
  s_waitcnt lgkmcnt(0)
  ds_gws_init v0 offset:1 gds
  s_waitcnt lgkmcnt(0)
  ds_gws_sema_release_all offset:2 gds
  s_waitcnt lgkmcnt(0)
  s_endpgm

.globl k
.p2align 8
.type k,@function
k:
  s_load_dwordx2 s[4:5], s[0:1], 0x0
  s_mov_b32 m0, 4
  v_mov_b32 v0, 0
  v_mov_b32 v1, 2
  ds_append v2 gds
  s_waitcnt lgkmcnt(0)
  ds_gws_barrier v1 gds
  s_waitcnt lgkmcnt(0)
  ds_read_b32 v2, v0 gds
  s_waitcnt lgkmcnt(0)
  s_cmp_eq_u32 s2, 0
  s_cbranch_scc0 wait
  ds_gws_sema_v offset:1 gds
  s_waitcnt lgkmcnt(0)
  ds_gws_sema_br v1 offset:1 gds
  s_waitcnt lgkmcnt(0)
wait:
  ds_gws_sema_p offset:1 gds
  s_waitcnt lgkmcnt(0)
  v_lshlrev_b32_e64 v0, 2, s2
  global_store_dword v0, v2, s[4:5]
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel init
  .amdhsa_next_free_vgpr 4
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel

.p2align 6
.amdhsa_kernel k
  .amdhsa_kernarg_size 8
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 4
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
