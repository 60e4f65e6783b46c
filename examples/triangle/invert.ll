; `examples/run retouch` adds this to the raised pixel shader, whose stores then call it.
; It inverts red, green and blue, and keeps alpha.
define internal void @store_inverted(i32 %unused, i32 %id, i32 %row, i8 %column, i32 %vertex, float %value) {
  %inverted = fsub float 1.0, %value
  %is_alpha = icmp eq i8 %column, 3
  %stored = select i1 %is_alpha, float %value, float %inverted
  call void @llvm.dx.store.output.f32(i32 %unused, i32 %id, i32 %row, i8 %column, i32 %vertex, float %stored)
  ret void
}
