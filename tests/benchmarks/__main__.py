"""Print each figure beside its peer. `python -m tests.benchmarks measures` runs one group."""

import importlib
import sys
from pathlib import Path


def in_words(speedup):
    return f"{speedup:.3g}× better" if speedup >= 1 else f"{1 / speedup:.3g}× the peer"


def main(groups):
    found = sorted(path.stem for path in Path(__file__).parent.glob("bench_*.py"))
    print("| Work | Against | Ours | Peer | Ratio | Target | Met |\n" + "|---" * 7 + "|")
    for name in [f"bench_{group}" for group in groups] or found:
        for row in importlib.import_module(f"tests.benchmarks.{name}").run():
            cells = [row.work, row.peer]
            cells += [f"{figure:.4g} {row.unit}" for figure in (row.ours, row.theirs)]
            cells += [in_words(row.theirs / row.ours), in_words(row.target)]
            print("|", " | ".join([*cells, "yes" if row.met else "no"]), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
