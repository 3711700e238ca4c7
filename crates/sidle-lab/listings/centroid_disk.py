"""centroid-disk: move to the centre of mass of the free part of a disc round the target."""

import json
import sys
from collections.abc import Iterator
from math import asin, floor, sqrt

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

SLIVER = 4e-9  # A smaller area of the unit disc is only rounding.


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


def corner(x: float, y: float) -> tuple[float, float, float]:
    """The signed area and moments of the unit disc within the box from its centre to a point."""
    w, h = min(abs(x), 1.0), min(abs(y), 1.0)
    # The part is h high as far as `flat`, and then follows the arc down to the height `low`.
    flat, low = min(w, sqrt(1 - h * h)), sqrt(1 - w * w)
    high = sqrt(1 - flat * flat)
    area = flat * h + (w * low + asin(w) - flat * high - asin(flat)) / 2
    moment_x = flat * flat * h / 2 + (high**3 - low**3) / 3
    moment_y = flat * h * h / 2 + (w - flat) / 2 - (w**3 - flat**3) / 6
    side_x, side_y = (-1 if x < 0 else 1), (-1 if y < 0 else 1)
    return side_x * side_y * area, side_y * moment_x, side_x * moment_y


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    to_x, to_y, radius = x + dx, y + dy, max(level.half_w, level.half_h)
    area = moment_x = moment_y = 0.0
    for cell in level.free_cells((to_x - radius, to_y - radius, to_x + radius, to_y + radius)):
        left, right = (cell[0] - to_x) / radius, (cell[2] - to_x) / radius
        top, bottom = (cell[1] - to_y) / radius, (cell[3] - to_y) / radius
        # A cell is the boxes to two opposite corners, less the boxes to the other two.
        for at_x, at_y, sign in (
            (left, top, 1),
            (right, bottom, 1),
            (left, bottom, -1),
            (right, top, -1),
        ):
            piece = corner(at_x, at_y)
            area += sign * piece[0]
            moment_x += sign * piece[1]
            moment_y += sign * piece[2]
    if area <= SLIVER:
        return x, y
    return to_x + radius * moment_x / area, to_y + radius * moment_y / area


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
