"""Prints Nsight Compute's totals for kernel files, as expected.tsv holds them. It needs a GPU, nvcc, ncu and CuPy.

python3 profile_kernels.py REPORT.csv FILE...

REPORT.csv receives the figures of every machine instruction.
"""

import csv
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUFFER_BYTES = 4 << 20
SCALARS = {"32": "int32", "64": "int64", "f32": "float32", "f64": "float64"}
ELEMENTS = {"unsigned char": "uint8", "unsigned": "uint32", "int": "int32", "float": "float32"}


def setting(text: str, keyword: str, default: str) -> str:
    found = re.search(rf"^//@ {keyword} (.*)", text, re.MULTILINE)
    return found[1] if found else default


def build(path: Path, folder: Path) -> None:
    """Leaves the kernel's PTX and machine code in the folder."""
    text, ptx = path.read_text(), folder / f"{path.stem}.ptx"
    if path.suffix == ".cu":
        if kernel := setting(text, "kernel", ""):
            text += f"\nvoid* instance = (void*){kernel};\n"
        (folder / path.name).write_text(text)
        subprocess.run(["nvcc", "-arch=sm_90", "-ptx", folder / path.name, "-o", ptx], check=True)
    else:
        ptx.write_text(text)
    subprocess.run(["ptxas", "-arch=sm_90", ptx, "-o", ptx.with_suffix(".cubin")], check=True)


def launch(path: Path, folder: Path) -> None:
    import cupy

    text, ptx = path.read_text(), (folder / f"{path.stem}.ptx").read_text()
    entry, parameters = re.search(r"\.entry (\w+)\(([^)]*)\)", ptx).groups()
    types = re.findall(r"\.param \.[usb]?(f?\d+)", parameters)
    written = re.search(r"__global__[^{;]*\(([^)]*)\)\s*{", text)
    declarations = written[1].split(",") if written else [f"int* param_{index}" for index in range(len(types))]
    arguments = []
    for declaration, scalar in zip(declarations, types):
        name = re.search(r"\w+$", declaration)[0]
        if value := setting(text, f"set {name} =", ""):
            arguments.append(cupy.dtype(SCALARS[scalar]).type(float(value)))
            continue
        buffer = cupy.zeros(BUFFER_BYTES, "uint8")
        if data := re.search(rf"^//@ data {name}\[(\d+)\] = (.*)", text, re.MULTILINE):
            element = next(ELEMENTS[spelling] for spelling in ELEMENTS if spelling in declaration)
            fill = cupy.ElementwiseKernel("int32 index", f"{element} out", f"{{ int i = index; out = {data[2]}; }}")
            fill(cupy.arange(int(data[1]), dtype="int32"), buffer.view(element)[: int(data[1])])
        arguments.append(buffer)
    required = re.search(r"\.reqntid (.*)", ptx)
    block, grid = setting(text, "block", required[1] if required else "32"), setting(text, "grid", "1")
    kernel = cupy.RawModule(path=str(folder / f"{path.stem}.cubin")).get_function(entry)
    shapes = [tuple(map(int, re.findall(r"\d+", shape))) for shape in (grid, block)]
    cupy.cuda.profiler.start()
    kernel(*shapes, tuple(arguments), shared_mem=int(setting(text, "shared", "0")))
    cupy.cuda.Device().synchronize()
    cupy.cuda.profiler.stop()


def ncu(*arguments: str | Path) -> str:
    return subprocess.run(["ncu", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def total(rows: list[dict[str, str]], *columns: str) -> int:
    return sum(round(float(row.get(column, "0").replace(",", ""))) for row in rows for column in columns)


def profile(report: Path, paths: list[Path], folder: Path) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda path: build(path, folder), paths))
    requests = [f"l1tex__t_requests_pipe_lsu_mem_global_op_{kind}.sum" for kind in ("ld", "st", "atom", "red")]
    options = ["--profile-from-start", "off", "--clock-control", "none", "--section", "SourceCounters"]
    program = [sys.executable, __file__, "--launch", folder, *paths]
    ncu(*options, "--metrics", ",".join(requests), "-o", folder / "all", *program)
    report.write_text(ncu("-i", folder / "all.ncu-rep", "--csv", "--page", "source"))
    listings = re.split(r'^"Kernel Name".*\n', report.read_text(), flags=re.MULTILINE)[1:]
    _, *counters = csv.DictReader(ncu("-i", folder / "all.ncu-rep", "--csv", "--page", "raw").splitlines())
    print("kernel", "shared_transactions", "global_requests", "global_transactions", sep="\t")
    for path, listing, row in zip(paths, listings, counters, strict=True):
        instructions = list(csv.DictReader(listing.splitlines()))
        wavefronts = total(instructions, "L1 Wavefronts Shared")
        sectors = total(instructions, "L2 Theoretical Sectors Global")
        print(path.name, wavefronts, total([row], *requests), sectors, sep="\t")


if __name__ == "__main__":
    if sys.argv[1] == "--launch":
        for file in sys.argv[3:]:
            launch(Path(file), Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            profile(Path(sys.argv[1]), [Path(file) for file in sys.argv[2:]], Path(scratch))
