; Unoptimised code keeps handles in globals, structs and arrays, and passes them to functions.
; RUN: %values
; BUFFER t0 StructuredBuffer stride=4 int32: 1
; BUFFER u0 RWStructuredBuffer stride=4 int32: 0
; BUFFER u1 RWStructuredBuffer stride=4 count=3 int32: 0
; BUFFER u2 RWStructuredBuffer stride=4 count=3 int32: 0
; EXPECT u0 int32: 0
; EXPECT u1 int32: 7 0 0
; EXPECT u2 int32: 0 7 7
target triple = "dxil-pc-shadermodel6.6-compute"

%Buffer = type { target("dx.RawBuffer", i32, 1, 0) }
@first = internal global %Buffer poison
@second = internal global %Buffer poison

define internal void @mark(ptr %this, i32 %at) noinline optnone {
  %this.addr = alloca ptr
  store ptr %this, ptr %this.addr
  %buffer = load ptr, ptr %this.addr
  %h = load target("dx.RawBuffer", i32, 1, 0), ptr %buffer
  %p = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %h, i32 %at)
  store i32 7, ptr %p
  ret void
}

define void @main() #0 noinline optnone {
entry:
  %local = alloca %Buffer
  %temporary = alloca %Buffer
  %both = alloca [2 x %Buffer]
  %h1 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %h1, ptr @first
  %h2 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %h2, ptr @second
  call void @llvm.memcpy.p0.p0.i32(ptr %temporary, ptr @first, i32 4, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %local, ptr %temporary, i32 4, i1 false)
  call void @mark(ptr %local, i32 0)
  %one = call i32 @in(i32 0)
  %yes = icmp eq i32 %one, 1
  br i1 %yes, label %assign, label %join
assign:
  call void @llvm.memcpy.p0.p0.i32(ptr %local, ptr @second, i32 4, i1 false)
  br label %join
join:
  call void @mark(ptr %local, i32 1)
  call void @llvm.memcpy.p0.p0.i32(ptr %both, ptr @first, i32 4, i1 false)
  %last = getelementptr %Buffer, ptr %both, i32 1
  call void @llvm.memcpy.p0.p0.i32(ptr %last, ptr @second, i32 4, i1 false)
  %picked = getelementptr %Buffer, ptr %both, i32 %one
  call void @mark(ptr %picked, i32 2)
  ret void
}
