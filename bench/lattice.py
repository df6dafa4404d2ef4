"""Times throng's lattice and Palabos's one after the other, and a crowd on a flow. Prints JSON."""

import argparse
import json
import subprocess
from pathlib import Path

CROWD = 100_000


def figures_of(*command: str | Path) -> dict[str, float]:
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    figures: dict[str, float] = json.loads(done.stdout)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("throng", type=Path, help="the program")
    parser.add_argument("palabos", type=Path, help="the peer, which is left out if it is not built")
    arguments = parser.parse_args()
    bench = (arguments.throng, "bench", "--flow", "--json", "--threads", "1")
    figures = figures_of(*bench)
    if arguments.palabos.exists():
        figures["palabos_per_second"] = figures_of(arguments.palabos)["cell_updates_per_second"]
    print(json.dumps(figures | figures_of(*bench, "--people", str(CROWD))))


if __name__ == "__main__":
    main()
