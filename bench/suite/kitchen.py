"""The rules of Overcooked, as they replay the published games."""

from dataclasses import dataclass

type Square = tuple[int, int]

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ITEMS = ["nothing", "onion", "dish", "soup"]
FULL_POT = 3
COOKING_STEPS = 20


@dataclass
class Cook:
    square: Square
    facing: str = "up"
    holds: str = "nothing"

    def toward(self, way: str) -> Square:
        return self.square[0] + WAYS[way][0], self.square[1] + WAYS[way][1]


@dataclass
class Pot:
    onions: int = 0
    cooked: int = 0


class Kitchen:
    def __init__(self, layout: list[str]) -> None:
        self.squares = {(x, y): letter for y, row in enumerate(layout) for x, letter in enumerate(row)}
        self.cooks = [
            Cook(square) for seat in "12" for square, letter in self.squares.items() if letter == seat
        ]
        self.pots = {square: Pot() for square, letter in self.squares.items() if letter == "P"}
        self.counters: dict[Square, str] = {}
        self.soups = 0

    def step(self, actions: list[str]) -> None:
        for cook, action in zip(self.cooks, actions, strict=True):
            if action == "interact":
                self._use(cook, cook.toward(cook.facing))
        before = [cook.square for cook in self.cooks]
        after = list(before)
        for seat, (cook, action) in enumerate(zip(self.cooks, actions, strict=True)):
            if action in WAYS:
                cook.facing = action
                if self.squares[cook.toward(action)] in " 12":
                    after[seat] = cook.toward(action)
        if after[0] != after[1] and after != before[::-1]:
            for cook, square in zip(self.cooks, after, strict=True):
                cook.square = square
        for pot in self.pots.values():
            if pot.onions == FULL_POT:
                pot.cooked = min(COOKING_STEPS, pot.cooked + 1)

    def _use(self, cook: Cook, square: Square) -> None:
        match self.squares[square], cook.holds:
            case "O", "nothing":
                cook.holds = "onion"
            case "D", "nothing":
                cook.holds = "dish"
            case "X", "nothing":
                cook.holds = self.counters.pop(square, "nothing")
            case "X", _ if square not in self.counters:
                self.counters[square], cook.holds = cook.holds, "nothing"
            case "P", "onion" if self.pots[square].onions < FULL_POT:
                self.pots[square].onions += 1
                cook.holds = "nothing"
            case "P", "dish" if self.pots[square].cooked == COOKING_STEPS:
                self.pots[square], cook.holds = Pot(), "soup"
            case "S", "soup":
                self.soups += 1
                cook.holds = "nothing"
