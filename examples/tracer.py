"""A tracer in plain Python, written from docs/rules.md. It needs Python 3.11 and no packages.

It reads one JSON object a line from standard input, and answers each with one line. To test it:

    solstice verify --against python3 examples/tracer.py
"""

import json
import math
import sys
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

COS = [round(65536 * math.cos(math.radians(15 * d))) for d in range(24)]
SIN = [COS[d - 6] for d in range(24)]
# A colour is three bits: red 1, green 2 and blue 4.
COLORS = ["dark", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
PLATES = {"mirror", "splitter", "shade", "portal"}
GATES = {"combiner", "and", "or", "xor", "not", "nand", "nor"}
TARGETS = {"glyph", "crystal"}


@dataclass(frozen=True, eq=False)
class Piece:
    kind: str
    x: int
    y: int
    angle: int  # In steps of 15 degrees.
    color: int  # 0 for a crystal that takes any colour.
    link: str | None
    name: str | None


class Ray(NamedTuple):
    start: Piece
    direction: int
    lane: int


class Hit(NamedTuple):
    piece: Piece
    offset: int


def read_piece(keys: dict[str, Any]) -> Piece:
    color = COLORS.index(keys.get("color", "dark" if keys["kind"] == "crystal" else "white"))
    x, y = keys["at"]
    return Piece(keys["kind"], x, y, keys.get("angle", 0) // 15 % 24, color, keys.get("link"), keys.get("name"))


def reach(piece: Piece, d: int) -> int:
    """The greatest offset at which a ray in direction d hits the piece."""
    if piece.kind == "pit":
        return -1
    if piece.kind == "wall":
        return [15, 19, 21, 22, 21, 19][d % 6]
    if piece.kind in PLATES:
        return [15, 14, 12, 10, 7, 3, 1, 3, 7, 10, 12, 14][(d - piece.angle) % 12]
    return 12


def port(gate: Piece, d: int) -> str | None:
    """The port that a ray in direction d feeds."""
    turn = (d - gate.angle) % 24
    if gate.kind == "not":
        return "left" if turn <= 3 or turn >= 21 else None
    if 3 <= turn <= 9:
        return "left"
    return "right" if 15 <= turn <= 21 else None


def output(gate: Piece, left: int, right: int) -> int:
    """The colour that a gate or combiner emits, given the colours at its ports."""
    a, b = left != 0, right != 0
    if gate.kind == "combiner":
        return left | right if a and b else 0
    is_open = {"and": a and b, "or": a or b, "xor": a != b, "not": not a, "nand": not (a and b), "nor": not (a or b)}
    return gate.color if is_open[gate.kind] else 0


class Board:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        # Neither depends on the light, so each answer serves every round of every case.
        self.near_line = cache(self._near_line)
        self.hit = cache(self._hit)

    def _near_line(self, start: Piece, d: int) -> list[Hit]:
        """The pieces ahead that some lane could hit, nearest first, each with the offset at which lane 0 passes."""
        found = []
        for piece in self.pieces:
            dx, dy = piece.x - start.x, piece.y - start.y
            ahead = dx * COS[d] + dy * SIN[d]
            cross = dx * SIN[d] - dy * COS[d]
            if ahead > 0 and abs(cross) < 40 * 2048:
                lanes = (abs(cross) + 1024) // 2048
                found.append((ahead, Hit(piece, lanes if cross > 0 else -lanes)))
        return [hit for _, hit in sorted(found, key=lambda pair: pair[0])]

    def _hit(self, ray: Ray) -> Hit | None:
        for piece, centre_offset in self.near_line(ray.start, ray.direction):
            offset = ray.lane + centre_offset
            if abs(offset) <= reach(piece, ray.direction):
                return Hit(piece, offset)
        return None

    def scatter(self, hit: Hit, d: int, color: int) -> list[tuple[Ray, int]]:
        """The rays, with their colours, that leave a piece when light arrives in direction d."""
        piece, offset = hit
        a = piece.angle
        facing = COS[(d - a) % 24]
        straight = (Ray(piece, d, offset), color)
        reflected = (Ray(piece, (2 * a + 12 - d) % 24, -offset), color)
        match piece.kind:
            case "glyph":
                return [straight]
            case "mirror" if facing != 0:
                return [reflected]
            case "splitter" if facing != 0:
                return [straight, reflected]
            case "prism":
                sides = [e % 24 for e in (d - 6, d + 6) if COS[(e - a) % 24] > 0]
                return [straight] + [(Ray(piece, e, 0), color) for e in sides]
            case "filter":
                return [(Ray(piece, d, offset), color & piece.color)]
            case "bender" if facing < 0:
                return [(Ray(piece, (a + 3) % 24, 0), color)]
            case "portal" if facing < 0:
                partner = next(other for other in self.pieces if other.link == piece.link and other is not piece)
                return [(Ray(partner, (partner.angle + 12 - (d - a)) % 24, -offset), color)]
        return []

    def flood(self, sources: dict[Piece, int]) -> dict[Ray, int]:
        """Follows all light from the sources, until no ray is new or gains a channel."""
        rays: dict[Ray, int] = {}
        waiting = [(Ray(source, source.angle, 0), color) for source, color in sources.items()]
        while waiting:
            ray, color = waiting.pop()
            held = rays.get(ray, 0)
            if color & ~held:
                rays[ray] = held | color
                if hit := self.hit(ray):
                    waiting += self.scatter(hit, ray.direction, color)
        return rays

    def settle(self, off: list[str]) -> tuple[str, int, dict[Ray, int]]:
        """The status, the number of rounds and the last round's rays, with the named suns switched off."""
        suns = {piece: piece.color for piece in self.pieces if piece.kind == "sun" and piece.name not in off}
        outputs = {piece: 0 for piece in self.pieces if piece.kind in GATES}
        remembered = None
        rays_in_all = 0
        for k in range(1, 4097):
            rays = self.flood(suns | outputs)
            ports = {gate: {"left": 0, "right": 0} for gate in outputs}
            for ray, color in rays.items():
                hit = self.hit(ray)
                if hit and hit.piece in ports and (side := port(hit.piece, ray.direction)):
                    ports[hit.piece][side] |= color
            following = {gate: output(gate, **ports[gate]) for gate in outputs}
            rays_in_all += len(rays)
            if len(rays) > 4_194_304 or rays_in_all > 33_554_432:
                break
            if following == outputs:
                return "stable", k, rays
            if following == remembered:
                return "unstable", k, rays
            if k.bit_count() == 1:
                remembered = following
            outputs = following
        return "overloaded", k, {}


def is_lit(target: Piece, arrivals: set[int]) -> bool:
    return arrivals == {target.color} if target.color else bool(arrivals)


def trace(level: dict[str, Any]) -> dict[str, Any]:
    """The answer for one level, in the shape of `solstice trace --json`."""
    board = Board([read_piece(keys) for keys in level["pieces"]])
    targets = [piece for piece in board.pieces if piece.kind in TARGETS]
    won = bool(targets)
    cases = []
    for case in level.get("cases") or [{}]:
        status, rounds, rays = board.settle(case.get("off", []))
        arrivals: dict[Piece, set[int]] = {target: set() for target in targets}
        listed = []
        for ray, color in rays.items():
            hit = board.hit(ray)
            if hit and hit.piece in arrivals:
                arrivals[hit.piece].add(color)
            start, end = [ray.start.x, ray.start.y], [hit.piece.x, hit.piece.y] if hit else None
            angle = 15 * ray.direction
            listed.append({"from": start, "angle": angle, "lane": ray.lane, "color": COLORS[color], "to": end})
        lit = [target for target in targets if is_lit(target, arrivals[target])]
        won &= status == "stable"
        won &= all(not arrivals[target] if target.name in case.get("dark", []) else target in lit for target in targets)
        cases.append({"status": status, "rounds": rounds, "lit": [[t.x, t.y] for t in lit], "rays": listed})
    return {"won": won, "cases": cases}


if __name__ == "__main__":
    for line in sys.stdin:
        # Without the flush the answer would wait in a buffer, and Solstice would wait for the answer.
        print(json.dumps(trace(tomllib.loads(json.loads(line)["level"]))), flush=True)
