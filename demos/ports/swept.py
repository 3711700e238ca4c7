"""A box, circle or capsule that is swept among tiles, and slides along what it meets."""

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

    def is_solid(self, column: int, row: int) -> bool:
        column, row = column - self.first_column, row - self.first_row
        if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
            return self.rows[row][column] == "#"
        return not self.is_open

    def walls(self, x: float, y: float, dx: float, dy: float) -> Iterator[Box]:
        """The solid cells under the body on its way."""
        w, h = self.tile_w, self.tile_h
        left, right = min(x, x + dx) - self.half_w, max(x, x + dx) + self.half_w
        top, bottom = min(y, y + dy) - self.half_h, max(y, y + dy) + self.half_h
        for row in range(floor(top / h), floor(bottom / h) + 1):
            for column in range(floor(left / w), floor(right / w) + 1):
                if self.is_solid(column, row):
                    yield column * w, row * h, (column + 1) * w, (row + 1) * h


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


def cast(level: Level, wall: Box, start: Point, way: Point, limit: float, skin: float) -> float:
    """When the body is `skin` deep in a wall, by Newton's method: it never overshoots."""
    time = 0.0
    while time < limit:
        gap, nx, ny = separation(level, wall, start[0] + way[0] * time, start[1] + way[1] * time)
        closing = -(way[0] * nx + way[1] * ny)
        if closing <= 1e-12:
            break
        if gap < -0.99 * skin:
            return time
        time += (gap + skin) / closing
    return inf


def move(level: Level, x: float, y: float, dx: float, dy: float) -> Point:
    # An overlap this slight is only rounding. So seams and exact fits do not catch.
    skin = 1e-5 + 3e-7 * max(abs(x) + abs(dx), abs(y) + abs(dy))
    left, stalls = 1.0, 0
    vx, vy, stride, nx, ny = dx, dy, 1.0, 0.0, 0.0
    while left > 0 and stalls < 4:
        time, hit = min(left, stride), None
        for wall in level.walls(x, y, vx * time, vy * time):
            if (impact := cast(level, wall, (x, y), (vx, vy), time, skin)) < time:
                time, hit = impact, wall
        x, y, left = x + vx * time, y + vy * time, left - time
        # A body that is stopped again and again with no headway is in a corner.
        stalls = stalls + 1 if hit and hypot(vx, vy) * time < 8 * skin else 0
        # Always go back to the motion asked for, and not to what the last wall left of it.
        vx, vy, stride = dx, dy, 1.0
        if hit:
            gap, nx, ny = separation(level, hit, x, y)
            x, y = x - nx * gap, y - ny * gap
            into = min(dx * nx + dy * ny, 0)
            vx, vy = dx - nx * into, dy - ny * into
            # Slide to the end of the tile's side, or a little way round its corner.
            way = level.radius / 16
            if nx == 0 or ny == 0:
                low, high, at, speed = (hit[0], hit[2], x, vx) if ny else (hit[1], hit[3], y, vy)
                way = (high - at if speed > 0 else at - low) - level.radius
                way += level.half_w if ny else level.half_h
            stride = max(way, skin / 2) / max(hypot(vx, vy), 1e-12)
        elif left > 0 and dx * nx + dy * ny < 0:
            # Lean on the wall where the slide ended, in case a door is there that only just fits.
            x, y = x - nx * 3 * skin, y - ny * 3 * skin
    return x, y


if __name__ == "__main__":
    level = Level(input())
    for line in sys.stdin:
        x, y, dx, dy = map(float, line.split(",")[:4])
        print("{},{}".format(*move(level, x, y, dx, dy)), flush=True)
