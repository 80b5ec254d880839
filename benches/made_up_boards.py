"""Seeded, made-up boards, with about the proportions and the variety of DLP's."""

from dataclasses import dataclass
from random import Random

SHARE_WITH_BOARD = 0.8
SHAPE_PERCENTAGES = {
    "grid": 46,
    "rows": 13,
    "twenty_squares": 11,
    "tables": 9,
    "fifty_eight_holes": 7,
    "square_track": 5,
    "spiral": 3,
    "liubo": 3,
    "merels": 2,
    "cross": 1,
}
# As in DLP's evidence, one size has more than half of the grids.
GRID_PERCENTAGES = {(3, 10): 56, (2, 5): 10, (8, 8): 10, (5, 5): 6, (7, 8): 5, (9, 9): 2}
WORDS = {
    "twenty_squares": ["20 Squares board", "Doubled 20 Squares board"],
    "fifty_eight_holes": ["58 Holes board", "58 Holes board of 59 holes"],
    "square_track": [f"Square track with a cross, {n} per side and track" for n in (9, 11, 11)],
    "spiral": ["Spiral board"],
    "liubo": ["Liubo board"],
    "merels": ["3 concentric squares joined at the sides"],
    "cross": ["Cross, 2x9 in each arm", "Cross, 3x8 in each arm"],
}
# The share of boards that have marks, and the sites that may have them.
MARKS = {
    "twenty_squares": (0.35, [4, 5, 8, 12, 16, 20]),
    "fifty_eight_holes": (0.8, [1, 4, 5, 6, 8, 10, 15, 20, 25, 30]),
}


@dataclass(frozen=True)
class Board:
    shape: str
    description: str
    size: tuple[int, int] | None = None
    marks: tuple[int, ...] = ()

    def sentence(self) -> str:
        marked = f", markings in squares {', '.join(map(str, self.marks))}" if self.marks else ""
        return f"{self.description}{marked}."


def any_of(rng: Random, share: float, sites: list[int]) -> tuple[int, ...]:
    return tuple(sorted(rng.sample(sites, rng.randint(1, 5)))) if rng.random() < share else ()


def grid(rng: Random, of_game: Random) -> Board:
    rows, columns = of_game.choices(list(GRID_PERCENTAGES), list(GRID_PERCENTAGES.values()))[0]
    if rng.random() < 0.1:
        rows = rng.randint(2, 13)
        columns = rows + rng.randint(1, 6)
    if rng.random() < 0.25:
        least = f"at least {rng.randint(2, rows)}x{rng.randint(3, columns)} grid"
        return Board("grid", rng.choice((f"{rows} rows", least)))
    marks = any_of(rng, 0.2, [1, 11, 15, 21, *range(26, 31)]) if rows * columns == 30 else ()
    if rows * columns >= 9 and rng.random() < 0.02:
        marks = any_of(rng, 1, list(range(1, rows * columns + 1)))
    return Board("grid", f"{rows}x{columns} grid", (rows, columns), marks)


def make_board(seed: int, record: int, game: int) -> Board | None:
    """The records of a game have one shape, and mostly one size."""
    rng, of_game = Random(f"{seed} board {record}"), Random(f"{seed} boards of {game}")
    if rng.random() > SHARE_WITH_BOARD:
        return None
    shape = of_game.choices(list(SHAPE_PERCENTAGES), list(SHAPE_PERCENTAGES.values()))[0]
    if shape == "grid":
        return grid(rng, of_game)
    if shape == "tables":
        return Board(shape, "3x12 board, divided in half", (3, 12))
    if shape == "rows":
        rows, length = of_game.choice((2, 2, 2, 3, 4)), of_game.choice((5, 6, 6, 6, 7, 8, 10, 12))
        if rng.random() < 0.15:
            return Board(shape, f"{rows}x{length}-{length + rng.randint(1, 10)} holes")
        stores = of_game.choice(("", "", " with 2 stores"))
        return Board(shape, f"{rows}x{length} holes{stores}", (rows, length))
    marks = any_of(rng, *MARKS[shape]) if shape in MARKS else ()
    return Board(shape, rng.choice(WORDS[shape]), marks=marks)
