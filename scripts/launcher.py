"""In the wheel, this starts the real program, which has to stay beside its Z3."""

import os
import subprocess
import sys
from pathlib import Path


def main() -> int:
    program = str(Path(__file__).parent / "bin" / "fctd")
    if os.name == "nt":
        return subprocess.call([program, *sys.argv[1:]])
    os.execv(program, ["fctd", *sys.argv[1:]])
