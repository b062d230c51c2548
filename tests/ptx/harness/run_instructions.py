"""Prints instructions.tsv with the checksums that a GPU gives. It needs ptxas and CuPy.

python3 run_instructions.py
"""

import subprocess
import tempfile
from pathlib import Path

import cupy

HERE = Path(__file__).parent
ENDING = "mad.wide.u32 %address, %lane, 4, %address; st.global.u32 [%address], %r;"


def checksum(instructions: str, folder: Path) -> int:
    text = (HERE / "instruction.ptx").read_text().replace("INSTRUCTIONS", instructions).replace("ENDING", ENDING)
    folder.mkdir()
    (folder / "row.ptx").write_text(text)
    subprocess.run(["ptxas", "-arch=sm_90", "row.ptx", "-o", "row.cubin"], cwd=folder, check=True)
    results = cupy.zeros(32, "uint32")
    cupy.RawModule(path=str(folder / "row.cubin")).get_function("instruction")((1,), (32,), (results,))
    total = 0
    for result in results.tolist():
        total = (total * 1_000_003 + result) % 2**32
    return total


if __name__ == "__main__":
    heading, *rows = (HERE.parent / "instructions.tsv").read_text().splitlines()
    print(heading)
    with tempfile.TemporaryDirectory() as scratch:
        for number, row in enumerate(rows):
            instructions = row.split("\t")[0]
            print(instructions, checksum(instructions, Path(scratch, str(number))), sep="\t")
