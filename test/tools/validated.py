"""A lit format that gives the validator every container that a passing test left behind."""

import subprocess
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner


def fault(dxv, container):
    """What the validator has against a container, or against its hash."""
    signed = container.with_name(container.name + ".signed")
    run = subprocess.run(
        [dxv, container, "-o", signed], capture_output=True, text=True, check=False
    )
    if run.returncode != 0:
        return f"{container}: {run.stdout}{run.stderr}"
    ours, theirs = container.read_bytes()[4:20], signed.read_bytes()[4:20]
    signed.unlink()
    if any(ours) and ours != theirs:
        return f"{container}: the hash is {ours.hex()}, expected {theirs.hex()}"
    return None


class ValidatedTest(lit.formats.ShTest):
    def execute(self, test, litConfig):
        result = super().execute(test, litConfig)
        dxv = test.config.environment.get("DXV")
        if not dxv or result.code != lit.Test.PASS:
            return result
        base = Path(lit.TestRunner.getTempPaths(test)[1] + ".tmp")
        tops = base.parent.glob(base.name + "*")
        for path in sorted(file for top in tops for file in [top, *top.rglob("*")]):
            data = path.read_bytes() if path.is_file() else b""
            # dxv reads no container that holds a root signature alone.
            is_container = data.startswith(b"DXBC") and b"DXIL" in data
            if is_container and (text := fault(dxv, path)):
                return lit.Test.Result(lit.Test.FAIL, text)
        return result
