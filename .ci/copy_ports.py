"""Copies the listings in demos/ports to the manual, and to the crate that puts them in reports.

With --check it changes nothing, and fails if a copy is out of date.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPENING, CLOSING = "<!-- listing -->\n", "<!-- end -->"


def copies(port: Path) -> Iterator[tuple[Path, str]]:
    """Each file that holds the listing, and the text that it should have."""
    code = port.read_text(encoding="utf-8")
    page = ROOT / "docs/ports.md"
    if port.stem != "swept":
        page = ROOT / f"docs/methods/{port.stem.replace('_', '-')}.md"
        yield ROOT / "crates/sidle-lab/listings" / port.name, code
    before, rest = page.read_text(encoding="utf-8").split(OPENING)
    yield page, f"{before}{OPENING}```python\n{code}```\n\n{rest[rest.index(CLOSING) :]}"


def main() -> None:
    for port in sorted((ROOT / "demos/ports").glob("*.py")):
        for path, text in copies(port):
            if "--check" not in sys.argv:
                path.write_text(text, encoding="utf-8")
            elif path.read_text(encoding="utf-8") != text:
                sys.exit(f"{path} does not match {port.name}: run python3 .ci/copy_ports.py")


if __name__ == "__main__":
    main()
