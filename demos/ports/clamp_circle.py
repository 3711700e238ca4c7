"""clamp-circle: push a circle away from the nearest point of each wall round it."""

import json
import sys
from collections.abc import Iterator
from math import ceil, floor, hypot, inf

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


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    radius = max(level.half_w, level.half_h)
    # Search whole tiles round the start and the target, since a push can go either way.
    reach_x = ceil(radius / level.tile_w) * level.tile_w
    reach_y = ceil(radius / level.tile_h) * level.tile_h
    (left, right), (top, bottom) = sorted((x, x + dx)), sorted((y, y + dy))
    x, y = x + dx, y + dy
    for wall in level.walls((left - reach_x, top - reach_y, right + reach_x, bottom + reach_y)):
        away_x = x - min(max(x, wall[0]), wall[2])
        away_y = y - min(max(y, wall[1]), wall[3])
        distance = hypot(away_x, away_y)
        # With the centre inside the wall there is no direction to push in.
        if 0 < distance < radius:
            x += away_x / distance * (radius - distance)
            y += away_y / distance * (radius - distance)
    return x, y


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
