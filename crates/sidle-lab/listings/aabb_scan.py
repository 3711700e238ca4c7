"""aabb-scan: test a box against every wall, and cancel the move at the first hit."""

import json
import sys
from math import inf

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


class Level:
    """The walls and the body, from the first line of input."""

    def __init__(self, line: str) -> None:
        data = json.loads(line)
        (left, top), (w, h), rows = data["origin"], data["tile_size"], data["rows"]
        self.half_w: float = data["body"]["size"][0] / 2
        self.half_h: float = data["body"]["size"][1] / 2
        self.walls: list[Box] = [
            (left + column * w, top + row * h, left + (column + 1) * w, top + (row + 1) * h)
            for row, tiles in enumerate(rows)
            for column, tile in enumerate(tiles)
            if tile == "#"
        ]
        if not data["open"]:
            right, bottom = left + len(rows[0]) * w, top + len(rows) * h
            self.walls += [(-inf, -inf, inf, top), (-inf, -inf, left, inf)]
            self.walls += [(right, -inf, inf, inf), (-inf, bottom, inf, inf)]


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    left, right = x + dx - level.half_w, x + dx + level.half_w
    top, bottom = y + dy - level.half_h, y + dy + level.half_h
    for wall in level.walls:
        # Touching counts as a hit.
        if top <= wall[3] and wall[1] <= bottom and left <= wall[2] and wall[0] <= right:
            return x, y
    return x + dx, y + dy


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
