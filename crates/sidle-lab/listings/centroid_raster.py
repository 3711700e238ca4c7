"""centroid-raster: move to the mean of the free pixels of a box round the target."""

import json
import sys
from collections.abc import Iterator
from math import ceil, floor

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

PIXELS = 32  # Along each side.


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


def centres_before(place: float) -> int:
    """How many pixels of a line have their centres before a place, given in pixels."""
    return min(max(ceil(place - 0.5), 0), PIXELS)


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    left, top = x + dx - level.half_w, y + dy - level.half_h
    pixel_w, pixel_h = 2 * level.half_w / PIXELS, 2 * level.half_h / PIXELS
    count, sum_x, sum_y = 0, 0.0, 0.0
    # Each free cell holds a rectangle of pixels, which is summed at once.
    for cell in level.free_cells((left, top, left + 2 * level.half_w, top + 2 * level.half_h)):
        first_x, end_x = (centres_before((side - left) / pixel_w) for side in cell[0::2])
        first_y, end_y = (centres_before((side - top) / pixel_h) for side in cell[1::2])
        pixels = (end_x - first_x) * (end_y - first_y)
        count += pixels
        sum_x += pixels * (first_x + end_x) / 2
        sum_y += pixels * (first_y + end_y) / 2
    if count == 0:
        return x, y
    return left + sum_x / count * pixel_w, top + sum_y / count * pixel_h


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
