define amdgpu_kernel void @square(ptr addrspace(1) %x) {
  %i = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %x, i32 %i
  %value = load i32, ptr addrspace(1) %place
  %squared = mul i32 %value, %value
  store i32 %squared, ptr addrspace(1) %place
  ret void
}
