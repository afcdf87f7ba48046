"""Push-T's table, on which a disc pushes a T onto a mark. The facts are those published with the demonstrations."""

import math

import pymunk
import shapely
import shapely.affinity

SIDE = 512
BAR = [(-60, 0), (60, 0), (60, 30), (-60, 30)]
STEM = [(-15, 30), (15, 30), (15, 120), (-15, 120)]
OUTLINE = shapely.union_all([shapely.Polygon(BAR), shapely.Polygon(STEM)])
FULL_COVER = 0.95


def placed(x: float, y: float, angle: float) -> shapely.Geometry:
    cos, sin = math.cos(angle), math.sin(angle)
    return shapely.affinity.affine_transform(OUTLINE, [cos, -sin, sin, cos, x, y])


MARK = placed(SIDE / 2, SIDE / 2, math.pi / 4)


class Table:
    def __init__(self, pusher: tuple[float, float], block: tuple[float, float], angle: float) -> None:
        self.space = pymunk.Space()
        self.space.damping = 0
        corners = [(5, 5), (506, 5), (506, 506), (5, 506)]
        for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
            self.space.add(pymunk.Segment(self.space.static_body, start, end, 2))
        self.pusher = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.pusher.position = pusher
        self.block = pymunk.Body(1, 2 * pymunk.moment_for_poly(1, BAR))
        self.block.center_of_gravity = (0, 45)
        self.block.position = block
        self.block.angle = angle
        parts = [pymunk.Poly(self.block, part) for part in (BAR, STEM)]
        self.space.add(self.pusher, pymunk.Circle(self.pusher, 15), self.block, *parts)
        self.space.step(0.01)

    def push(self, x: float, y: float) -> None:
        for _ in range(10):
            pull = 100 * (pymunk.Vec2d(x, y) - self.pusher.position) - 20 * self.pusher.velocity
            self.pusher.velocity += 0.01 * pull
            self.space.step(0.01)

    def row(self) -> list[float]:
        return [*self.pusher.position, *self.block.position, self.block.angle % math.tau]

    def score(self) -> float:
        x, y = self.block.position
        share: float = placed(x, y, self.block.angle).intersection(MARK).area / MARK.area
        return min(1, share / FULL_COVER)
