"""Reads the text that `dxil-embed` prints, and writes the bytes of `@dx.dxil`."""

import re
import sys

text = re.findall(
    rb'^@dx\.dxil = .* c"([^"]*)"', sys.stdin.buffer.read(), re.MULTILINE
)[0]
escape = rb"\\(\\|[0-9A-F]{2})"
data = re.sub(escape, lambda m: m[1] if m[1] == b"\\" else bytes([int(m[1], 16)]), text)
sys.stdout.buffer.write(data)
