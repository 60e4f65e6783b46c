"""Writes a shader that has one dimension at a given size: sized.py KIND SIZE."""

import sys

kind, size = sys.argv[1], int(sys.argv[2])
top, body = [], []
if kind == "nesting":
    top = ["%T0 = type i32"] + [f"%T{i + 1} = type {{ %T{i} }}" for i in range(size)]
    top += [f"@g = internal global %T{size} zeroinitializer"]
    body = [f"%v = load %T{size}, ptr @g", f"store %T{size} %v, ptr @g"]
elif kind == "width":
    top = ["@g = internal global i32 0"]
    body = [f"%w = sext i32 %x to i{size}", f"%m = mul i{size} %w, %w"]
    body += [f"%s = lshr i{size} %m, %w", f"%t = trunc i{size} %s to i32"]
    body += ["store i32 %t, ptr @g"]
elif kind in ("value", "values"):
    ty = f"[{size if kind == 'value' else 4096} x i32]"
    top = [f"@g = internal global {ty} zeroinitializer"]
    for i in range(1 if kind == "value" else size):
        body += [f"%v{i} = load {ty}, ptr @g", f"store {ty} %v{i}, ptr @g"]
elif kind == "variable":
    top = [f"@g = internal global [{size} x [1 x i32]] zeroinitializer"]
    body = ["store float 1.0, ptr @g", "store i32 %x, ptr @g"]
elif kind == "geps":
    body = ["%p0 = alloca [4096 x i32]"]
    body += [f"%p{i + 1} = getelementptr i32, ptr %p{i}, i32 %x" for i in range(size)]
    body += [f"store i32 0, ptr %p{size}"]
elif kind in ("calls", "tree"):
    top = ["@g = internal global i32 0"]
    top += ["define internal void @f0() { store i32 1, ptr @g ret void }"]
    for i in range(size):
        calls = f"call void @f{i}() " * (2 if kind == "tree" else 1)
        top += [f"define internal void @f{i + 1}() {{ {calls} ret void }}"]
    body = [f"call void @f{size}()"]
elif kind == "selects":
    body = ["%p0 = alloca [2 x i32]", "%q = alloca i32", "%c = trunc i32 %x to i1"]
    body += [f"%p{i + 1} = select i1 %c, ptr %p{i}, ptr %q" for i in range(size)]
    body += [f"%e = getelementptr i32, ptr %p{size}, i32 %x", "store i32 0, ptr %e"]

print('target triple = "dxil-pc-shadermodel6.6-compute"', *top, sep="\n")
print('define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {')
print("%x = call i32 @llvm.dx.thread.id(i32 0)", *body, "ret void }", sep="\n")
