"""python -m tools.benchmark [PART ...]"""

import argparse
import importlib

# The chapters go first: a kernel inherits this process's peak memory, which the others raise.
PARTS = ("chapters", "library", "explorers", "calculator", "coding", "homework", "pages")

parser = argparse.ArgumentParser(description="Print the tables of docs/benchmarks.md.")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; the default is all")
parts = parser.parse_args().parts or PARTS
if unknown := [part for part in parts if part not in PARTS]:
    parser.error(f"there is no part {unknown[0]!r}")
for part in sorted(parts, key=PARTS.index):
    print(f"\n## {part}\n")
    for line in importlib.import_module(f"tools.benchmark.{part}").report():
        print(line, flush=True)
