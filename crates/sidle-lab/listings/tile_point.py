"""tile-point: look up the tile under one corner of a box, and cancel the move if it is solid."""

import json
import sys
from math import floor

Point = tuple[float, float]


class Level:
    """The tiles and the body, from the first line of input."""

    def __init__(self, line: str) -> None:
        data = json.loads(line)
        self.rows: list[str] = data["rows"]
        self.is_open: bool = data["open"]
        self.tile_w: float = data["tile_size"][0]
        self.tile_h: float = data["tile_size"][1]
        self.first_column: int = round(data["origin"][0] / self.tile_w)
        self.first_row: int = round(data["origin"][1] / self.tile_h)
        self.half_w: float = data["body"]["size"][0] / 2
        self.half_h: float = data["body"]["size"][1] / 2

    def is_solid(self, column: int, row: int) -> bool:
        column, row = column - self.first_column, row - self.first_row
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
            return self.rows[row][column] == "#"
        return not self.is_open


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    corner_x = x + dx + (level.half_w if dx > 0 else -level.half_w)
    corner_y = y + dy + (level.half_h if dy > 0 else -level.half_h)
    if level.is_solid(floor(corner_x / level.tile_w), floor(corner_y / level.tile_h)):
        return x, y
    return x + dx, y + dy


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
