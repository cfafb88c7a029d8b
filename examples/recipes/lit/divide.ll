; Runs what llc emits for a division, which AMD GPUs have no instruction for.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -filetype=obj %s -o %t.o
; RUN: wavemu run %t.o --global 4 --local 4 x=i32x4:7,-7,100,-2147483648 i32:3 | FileCheck %s

; CHECK: x = [2, -2, 33, -715827882]
define amdgpu_kernel void @divide(ptr addrspace(1) %x, i32 %divisor) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %x, i32 %i
  %value = load i32, ptr addrspace(1) %place
  %quotient = sdiv i32 %value, %divisor
  store i32 %quotient, ptr addrspace(1) %place
  ret void
}
