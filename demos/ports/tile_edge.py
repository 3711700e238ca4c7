"""tile-edge: move a box one axis at a time, and rest it against any tile under its leading edge."""

import json
import sys
from collections.abc import Iterator
from math import copysign, floor, inf

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

# A box that rests flush can overlap by rounding, and would catch on the floor that it slides
# along. So each end of the leading edge is pulled in by this share of its coordinate.
INSET = 2.4e-7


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

    def walls(self, area: Box) -> Iterator[Box]:
        """The solid tiles under an area, row by row, then the four sides of the outside."""
        w, h, column_0, row_0 = self.tile_w, self.tile_h, self.first_column, self.first_row
        column_n, row_n = column_0 + len(self.rows[0]), row_0 + len(self.rows)
        columns = range(max(floor(area[0] / w), column_0), min(floor(area[2] / w) + 1, column_n))
        for row in range(max(floor(area[1] / h), row_0), min(floor(area[3] / h) + 1, row_n)):
            for column in columns:
                if self.rows[row - row_0][column - column_0] == "#":
                    yield column * w, row * h, (column + 1) * w, (row + 1) * h
        if not self.is_open:
            yield -inf, -inf, inf, row_0 * h
            yield -inf, -inf, column_0 * w, inf
            yield column_n * w, -inf, inf, inf
            yield -inf, row_n * h, inf, inf


def move_along(level: Level, start: Point, axis: int, step: float) -> float:
    """Where the centre ends on one axis: 0 for x, 1 for y."""
    if step == 0:
        return start[axis]
    half, across, forward = (level.half_w, level.half_h), 1 - axis, copysign(1, step)
    end = start[axis] + step
    lead = end + forward * half[axis]
    reach = half[across] - (abs(start[across]) + half[across]) * INSET
    low, high = start[across] - reach, start[across] + reach
    margin = abs(lead) * INSET
    back, front = lead - margin, lead + margin
    for wall in level.walls((low, back, high, front) if axis else (back, low, front, high)):
        near, far = (wall[axis], wall[axis + 2]) if step > 0 else (wall[axis + 2], wall[axis])
        is_beside = wall[across] < high and low < wall[across + 2]
        if is_beside and forward * near < forward * lead <= forward * far:
            flush = near - forward * half[axis]
            # The outside has no end, so it only stops a body and never throws it back.
            if (inf in wall or -inf in wall) and forward * flush < forward * start[axis]:
                return start[axis]
            end = min(end, flush) if step > 0 else max(end, flush)
    return end


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    x = move_along(level, (x, y), 0, dx)
    return x, move_along(level, (x, y), 1, dy)


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
