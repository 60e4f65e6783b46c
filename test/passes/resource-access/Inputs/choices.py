"""Prints a function that stores to one of COUNT resources."""

import sys

HANDLE = 'target("dx.RawBuffer", i32, 1, 0)'
count = int(sys.argv[1])
print("define void @f(i32 %n) {")
for i in range(count):
    binding = f"i32 0, i32 {i}, i32 1, i32 0, ptr null"
    print(f"%h{i} = call {HANDLE} @llvm.dx.resource.handlefrombinding({binding})")
    print(f"%p{i} = call ptr @llvm.dx.resource.getpointer({HANDLE} %h{i}, i32 0)")
    print(f"%c{i} = icmp eq i32 %n, {i}")
    print(f"%s{i} = select i1 %c{i}, ptr %p{i}, ptr {f'%s{i - 1}' if i else '%p0'}")
print(f"store i32 1, ptr %s{count - 1}\nret void\n}}")
