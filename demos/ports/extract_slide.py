"""extract-slide: drop the part of the motion that points into the deepest overlap."""

import json
import sys
from collections.abc import Iterator
from math import floor, hypot, inf

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom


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
        self.radius: float = data["body"]["radius"]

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


def separation(level: Level, wall: Box, x: float, y: float) -> tuple[float, float, float]:
    """The distance from the body to a wall, negative in an overlap, and the way out."""
    left, right, above, below = wall[0] - x, x - wall[2], wall[1] - y, y - wall[3]
    side_x, side_y = (1.0 if right > left else -1.0), (1.0 if below > above else -1.0)
    # Any body is a box with round corners. Grow the wall by the box, and a circle is left.
    past_x = max(left, right) - (level.half_w - level.radius)
    past_y = max(above, below) - (level.half_h - level.radius)
    if past_x > 0 and past_y > 0:
        length = hypot(past_x, past_y)
        return length - level.radius, side_x * past_x / length, side_y * past_y / length
    if past_x > past_y:
        return past_x - level.radius, side_x, 0.0
    return past_y - level.radius, 0.0, side_y


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    to_x, to_y = x + dx, y + dy
    area = (to_x - level.half_w, to_y - level.half_h, to_x + level.half_w, to_y + level.half_h)
    deepest, out_x, out_y = 0.0, 0.0, 0.0
    for wall in level.walls(area):
        distance, normal_x, normal_y = separation(level, wall, to_x, to_y)
        if distance < deepest:
            deepest, out_x, out_y = distance, normal_x, normal_y
    into = min(dx * out_x + dy * out_y, 0)
    return to_x - out_x * into, to_y - out_y * into


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
