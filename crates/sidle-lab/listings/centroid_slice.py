"""centroid-slice: move to the centre of mass of the free part of a box round the target."""

import json
import sys
from collections.abc import Iterator
from math import floor

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

SLIVER = 1e-9  # A smaller share of the region is only rounding.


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

    def free_cells(self, area: Box) -> Iterator[Box]:
        """The cells under an area that are not solid."""
        w, h = self.tile_w, self.tile_h
        for row in range(floor(area[1] / h), floor(area[3] / h) + 1):
            for column in range(floor(area[0] / w), floor(area[2] / w) + 1):
                if not self.is_solid(column, row):
                    yield column * w, row * h, (column + 1) * w, (row + 1) * h


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    region = (
        x + dx - level.half_w,
        y + dy - level.half_h,
        x + dx + level.half_w,
        y + dy + level.half_h,
    )
    area = moment_x = moment_y = 0.0
    # Among tiles, the free pieces are the free cells, cut down to the region.
    for cell in level.free_cells(region):
        left, top = max(cell[0], region[0]), max(cell[1], region[1])
        right, bottom = min(cell[2], region[2]), min(cell[3], region[3])
        piece = (right - left) * (bottom - top)
        area += piece
        moment_x += piece * (left + right) / 2
        moment_y += piece * (top + bottom) / 2
    if area <= SLIVER * 4 * level.half_w * level.half_h:
        return x, y
    return moment_x / area, moment_y / area


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
