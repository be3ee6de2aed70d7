"""Compiles engine/ai/simulation/kernel/ to kernel.wasm, which is committed so that installing needs no Rust.

It needs `rustc` 1.88 or later, with the target wasm32-unknown-unknown.
"""

import subprocess
from hashlib import sha256
from pathlib import Path

ROOM = Path(__file__).parent.parent / "engine" / "ai" / "simulation"
FLAGS = ("opt-level=3", "lto", "codegen-units=1", "panic=abort")


def source_stamp() -> bytes:
    """A custom section that ends the binary and names its source, so that a test notices a stale one."""
    source = "".join(file.read_text() for file in sorted((ROOM / "kernel").glob("*.rs")))
    body = b"\x06source" + sha256(source.encode()).digest()
    return bytes([0, len(body)]) + body


def compile_to(binary: Path, *options: str) -> None:
    command = ["rustc", "kernel/lib.rs", "-o", str(binary), "--edition=2024", "--crate-type=cdylib"]
    command += [*options, *(f"-C{flag}" for flag in FLAGS)]
    if status := subprocess.run(command, cwd=ROOM, check=False).returncode:
        raise SystemExit(status)


def main() -> None:
    binary = ROOM.resolve() / "kernel.wasm"
    compile_to(binary, "--target=wasm32-unknown-unknown", "-Cstrip=symbols", "-Ctarget-feature=+simd128")
    binary.write_bytes(binary.read_bytes() + source_stamp())
    binary.chmod(0o644)


if __name__ == "__main__":
    main()
