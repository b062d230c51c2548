"""Writes the Triton kernels of the tests as PTX, with their settings. It needs Triton 3.6, and no GPU.

python3 triton_kernels.py FOLDER
"""

import re
import sys
from pathlib import Path

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource


@triton.jit
def softmax(out: tl.tensor, rows: tl.tensor, width: tl.tensor, block: tl.constexpr) -> None:
    columns = tl.arange(0, block)
    at = tl.program_id(0) * width + columns
    row = tl.load(rows + at, mask=columns < width, other=-float("inf"))
    weights = tl.exp(row - tl.max(row, axis=0))
    tl.store(out + at, weights / tl.sum(weights, axis=0), mask=columns < width)


@triton.jit
def transpose(out: tl.tensor, matrix: tl.tensor, n: tl.tensor, block: tl.constexpr) -> None:
    y = tl.program_id(1) * block + tl.arange(0, block)
    x = tl.program_id(0) * block + tl.arange(0, block)
    tile = tl.load(matrix + y[:, None] * n + x[None, :])
    tl.store(out + x[:, None] * n + y[None, :], tl.trans(tile))


@triton.jit
def matmul(c: tl.tensor, a: tl.tensor, b: tl.tensor, n: tl.tensor, block: tl.constexpr) -> None:
    y = tl.program_id(1) * block + tl.arange(0, block)
    x = tl.program_id(0) * block + tl.arange(0, block)
    k = tl.arange(0, block)
    total = tl.zeros((block, block), dtype=tl.float32)
    for first in range(0, n, block):
        left = tl.load(a + y[:, None] * n + first + k[None, :])
        total += tl.dot(left, tl.load(b + (first + k[:, None]) * n + x[None, :]))
    tl.store(c + y[:, None] * n + x[None, :], total.to(tl.float16))


@triton.jit
def cumsum(out: tl.tensor, values: tl.tensor, n: tl.tensor, block: tl.constexpr) -> None:
    at = tl.program_id(0) * block + tl.arange(0, block)
    tl.store(out + at, tl.cumsum(tl.load(values + at, mask=at < n, other=0), axis=0), mask=at < n)


def write(path: Path, kernel: triton.JITFunction, element: str, block: int, size: int, grid: str) -> None:
    *pointers, scalar, _ = kernel.arg_names
    signature = dict.fromkeys(pointers, f"*{element}") | {scalar: "i32", "block": "constexpr"}
    aligned = range(len(pointers) + (size % 16 == 0))
    source = ASTSource(kernel, signature, {"block": block}, {(index,): [["tt.divisibility", 16]] for index in aligned})
    # For sm_90 Triton would choose wgmma, which is not modelled.
    compiled = triton.compile(source, target=GPUTarget("cuda", 80, 32))
    settings = f"//@ grid {grid}\n//@ shared {compiled.metadata.shared}\n//@ set param_{len(pointers)} = {size}\n"
    ptx = re.sub(r'"[^"]*/', '"', compiled.asm["ptx"].partition("\t.section")[0])
    path.write_text(settings + ptx)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write(folder / "triton_softmax.ptx", softmax, "fp32", 1024, 781, "6")
    write(folder / "triton_transpose.ptx", transpose, "fp32", 32, 96, "3 3")
    write(folder / "triton_matmul.ptx", matmul, "fp16", 64, 256, "4 4")
    write(folder / "triton_matmul_narrow.ptx", matmul, "fp16", 32, 128, "4 4")
    write(folder / "triton_cumsum.ptx", cumsum, "i32", 512, 1200, "3")
