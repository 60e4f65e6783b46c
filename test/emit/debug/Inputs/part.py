"""Prints a part of a container, or of the container in a PDB. With no tag, it lists the tags."""

import struct
import sys
from pathlib import Path

PROGRAM_HEADER = 24


def stream_five(pdb):
    block_size, _, _, directory_size, _, map_block = struct.unpack_from("<6I", pdb, 32)

    def read(blocks, size):
        return b"".join(pdb[n * block_size :][:block_size] for n in blocks)[:size]

    def words(data):
        return list(struct.unpack(f"<{len(data) // 4}I", data))

    def count(size):
        return -(-size // block_size)

    directory_blocks = words(read([map_block], 4 * count(directory_size)))
    streams, *rest = words(read(directory_blocks, directory_size))
    sizes, blocks = rest[:streams], rest[streams:]
    return read(blocks[sum(map(count, sizes[:5])) :], sizes[5])


data = Path(sys.argv[1]).read_bytes()
if data.startswith(b"Microsoft"):
    data = stream_five(data)
parts = {}
for start in struct.unpack_from(f"<{struct.unpack_from('<I', data, 28)[0]}I", data, 32):
    tag, size = struct.unpack_from("<4sI", data, start)
    parts[tag.decode()] = data[start + 8 :][:size]
if len(sys.argv) == 2:
    print(*sorted(parts))
else:
    has_bitcode = sys.argv[2] in ("DXIL", "ILDB")
    sys.stdout.buffer.write(parts[sys.argv[2]][PROGRAM_HEADER * has_bitcode :])
