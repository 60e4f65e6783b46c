"""Gives dxil-raise seeded damaged copies of a container. Each must be read or cleanly refused."""

import random
import subprocess
import sys
from pathlib import Path

container, scratch = Path(sys.argv[1]), Path(sys.argv[2])
original = container.read_bytes()
damaged, output = scratch / "damaged", scratch / "damaged.ll"
generator = random.Random(1)
messages = set()
for _ in range(40):
    data = bytearray(original)
    # With no hash, the damage gets as far as LLVM's reader.
    data[4:20] = bytes(16)
    for _ in range(generator.randint(1, 3)):
        data[generator.randrange(20, len(data))] ^= 1 << generator.randrange(8)
    damaged.write_bytes(data)
    output.unlink(missing_ok=True)
    command = ["dxil-raise", damaged, "-o", output]
    run = subprocess.run(command, capture_output=True, check=False, timeout=60)
    text = run.stderr.decode(errors="replace")
    assert (run.returncode, output.exists()) in [(0, True), (1, False)], text
    assert run.returncode == 0 or text.startswith("dxil-raise: error: "), text
    assert "Stack dump" not in text and "internal error" not in text, text
    messages.add(text)
damaged.unlink()
print(*sorted(messages), sep="")
