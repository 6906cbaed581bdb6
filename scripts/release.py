#!/usr/bin/env python3
"""Builds a release for this machine's system, with Z3 inside: an archive, a wheel, and their hashes."""

import argparse
import base64
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["package"]
VERSION: str = PACKAGE["version"]
SYSTEM = platform.system()
LIBRARY = {"Linux": "libz3.so", "Darwin": "libz3.dylib", "Windows": "libz3.dll"}[SYSTEM]
PROGRAM = "fctd.exe" if SYSTEM == "Windows" else "fctd"
NOTICE = "This release includes Z3, Copyright (c) Microsoft Corporation, under the terms that LICENSE-MIT states.\n"


def run(*command: str | Path, env: dict[str, str] | None = None) -> str:
    return subprocess.run(command, check=True, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True).stdout


def fetch_z3(work: Path) -> Path:
    """Gives the folder of the pinned library, ready to be linked."""
    pins = ROOT / "scripts" / "z3.txt"
    run(sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--require-hashes", "-r", pins, "-d", work)
    with zipfile.ZipFile(next(work.glob("z3_solver-*.whl"))) as wheel:
        library = Path(wheel.extract(f"z3/lib/{LIBRARY}", work))
    if SYSTEM == "Darwin":
        run("install_name_tool", "-id", f"@rpath/{LIBRARY}", library)
    elif SYSTEM == "Windows":
        # The linker wants an import library, and the package has none.
        names = re.findall(r"\bZ3_\w+", run("dumpbin", "/exports", library))
        exports = library.with_suffix(".def")
        exports.write_text("\n".join(["LIBRARY libz3", "EXPORTS", *sorted(set(names))]), encoding="ascii")
        run("lib", f"/def:{exports}", f"/out:{library.with_suffix('.lib')}", "/machine:x64")
    return library.parent


def build(z3: Path) -> Path:
    target = ROOT / "target" / "dist"
    environment = {**os.environ, "Z3_LIBRARY_PATH_OVERRIDE": str(z3), "Z3_NO_PKG_CONFIG": "1"}
    run("cargo", "build", "--release", "--locked", "--target-dir", target, env=environment)
    return target / "release" / PROGRAM


def lay_out(binary: Path, z3: Path, folder: Path) -> None:
    # The binary asks for the library by the name of the one that it was linked with.
    asked = re.search(rb"\0(libz3\.so[.0-9]*)\0", binary.read_bytes())
    library = folder / ("bin" if SYSTEM == "Windows" else "lib/fctd") / (asked[1].decode() if asked else LIBRARY)
    for source, copy in [(binary, folder / "bin" / PROGRAM), (z3 / LIBRARY, library)]:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
    for name in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"]:
        shutil.copy(ROOT / name, folder)
    (folder / "NOTICE").write_text(NOTICE, encoding="utf-8")


def platform_tag() -> str:
    if SYSTEM == "Linux":
        return f"manylinux_{platform.libc_ver()[1].replace('.', '_')}_x86_64"
    return "win_amd64" if SYSTEM == "Windows" else "macosx_10_15_x86_64"


def write_wheel(folder: Path, output: Path) -> Path:
    tag, about = f"py3-none-{platform_tag()}", f"fctd-{VERSION}.dist-info"
    files = {f"fctd/{it.relative_to(folder).as_posix()}": it.read_bytes() for it in folder.rglob("*") if it.is_file()}
    files["fctd/__init__.py"] = (ROOT / "scripts" / "launcher.py").read_bytes()
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: fctd\nVersion: {VERSION}\nSummary: {PACKAGE['description']}\n"
        f"License: {PACKAGE['license']}\n",
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: fctd\nRoot-Is-Purelib: false\nTag: {tag}\n",
        "entry_points.txt": "[console_scripts]\nfctd = fctd:main\n",
    }
    files |= {f"{about}/{name}": text.encode() for name, text in texts.items()}
    record = ""
    for name, content in sorted(files.items()):
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    path = output / f"fctd-{VERSION}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if "/bin/" in name else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="the folder to write into")
    parser.add_argument("--binary", type=Path, help="on Linux, a build to pack in place of a new one")
    options = parser.parse_args()
    if platform.machine().lower() not in ("x86_64", "amd64"):
        sys.exit("error: the pinned Z3 is built only for x86-64; install with cargo instead")
    output: Path = options.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    name = f"fctd-{VERSION}-{SYSTEM.lower()}-x86_64"
    z3 = fetch_z3(ROOT / "target" / "z3")
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work) / name
        lay_out(options.binary or build(z3), z3, folder)
        archive = shutil.make_archive(str(output / name), "zip" if SYSTEM == "Windows" else "gztar", work, name)
        made = [Path(archive), write_wheel(folder, output)]
    hashes = "".join(f"{hashlib.sha256(it.read_bytes()).hexdigest()}  {it.name}\n" for it in made)
    (output / f"{name}.sha256").write_text(hashes, encoding="ascii")
    print(hashes, end="")


if __name__ == "__main__":
    main()
