"""Runs the listings in demos/ports under `sidle compare`. Its argument is the `sidle` program.

Each classic must agree with its Rust resolver on every move, and the swept one must have no fault.
"""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

PORTS = Path(__file__).resolve().parent.parent / "demos/ports"
LONGEST_SWEPT = 119

# Neither level has a border, so the map's edge is a wall. The second has tiles that are not square,
# and starts left of and above zero.
CLASSIC_RUNS = [
    "levels/no-border.txt --radius 0.4",
    "levels/no-border.txt --size 1,1",
    "levels/no-border.txt --open --size 0.7,1.3 --radius 0.2 --speed 20",
    "levels/offset.tmx --size 0.8,0.6 --speed 70",
]
SWEPT_RUNS = [
    *CLASSIC_RUNS,
    "maze --radius 0.5",
    "arena --size 0.8,0.8",
    "levels/offset.tmx --radius 0.3 --speed 30",
]


def compare(sidle: str, port: Path, run: str, moves: int) -> dict[str, Any]:
    """The port's entry in the report."""
    program = shlex.join([sys.executable, str(port)])
    flags = ["-r", "program", "--program", program, "--effort", str(moves), "--json"]
    done = subprocess.run(
        [sidle, "compare", *run.split(), *flags], cwd=PORTS, stdout=subprocess.PIPE, check=True
    )
    entry: dict[str, Any] = json.loads(done.stdout)["resolvers"][0]
    return entry


def complaint(sidle: str, port: Path, run: str) -> str | None:
    if port.stem == "swept":
        entry = compare(sidle, port, run, 5000)
        if entry["cases"] or any(entry["faults"].values()):
            return f"has faults: {entry['faults']}, as in {[it['replay'] for it in entry['cases']]}"
        return None
    entry = compare(sidle, port, run, 3000)
    if entry["most_like"] != port.stem.replace("_", "-") or entry["moves_differing"] > 0:
        return f"is most like {entry['most_like']}, and differs: {entry['first_difference']}"
    return None


def main() -> None:
    sidle = str(Path(sys.argv[1]).resolve())
    if len((PORTS / "swept.py").read_text(encoding="utf-8").splitlines()) > LONGEST_SWEPT:
        sys.exit(f"swept.py is longer than {LONGEST_SWEPT} lines")
    jobs = [
        (port, run)
        for port in sorted(PORTS.glob("*.py"))
        for run in (SWEPT_RUNS if port.stem == "swept" else CLASSIC_RUNS)
    ]
    with ThreadPoolExecutor(2) as pool:
        complaints = list(pool.map(lambda job: complaint(sidle, *job), jobs))
    for (port, run), text in zip(jobs, complaints, strict=True):
        print(f"{port.name} on {run}: {text or 'ok'}")
    sys.exit(any(complaints))


if __name__ == "__main__":
    main()
