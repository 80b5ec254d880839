"""How fast the engine plays at random, beside OpenSpiel on the same machine. Each has one thread.

OpenSpiel's games are played by `evaluate_bots` with random bots, so no move passes through Python.
Its rules cannot be changed, so ours are brought to them where they differ:

Chess       Both have castling, capture in passing, four promotions, and draws without a claim by
            repetition, fifty moves or too few pieces.
Xiangqi     OpenSpiel stops at 500 moves, and so do we. Our draws by repetition, and after sixty
            moves each without a capture, stay.
Shogi       Both have drops, and promotion as a choice of move. Our draw at 500 moves stays.
Go          19 by 19, with no komi or suicide. A pass is one of the moves, as likely as any other.
            We allow 181 stones each and then two passes, so OpenSpiel is stopped at 364 moves.
            We forbid any repeated position, and OpenSpiel the simple ko.
Draughts    English, with compulsory capture. We add OpenSpiel's draw after 40 moves without one.
Oware       We add OpenSpiel's win at 25 seeds. Two rare cases still differ: it ends a cycle at the
            first repetition where we count moves, and it lets no move capture a whole row.
Morris      Nine men, with flying. OpenSpiel stops at 200 turns, and so do we.
Backgammon  No cube and no gammons.

A row that says "as it stands" has our rules with no such change.

A move is a whole turn on our side. OpenSpiel counts each leap of a chain as a move, which favours
it a little. The two sides' games must be of much the same length, or the script stops.
"""

import importlib
import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal

from harness import Quinal, Table, argument_parser, require, workspace

# OpenSpiel comes without type annotations.
pyspiel = importlib.import_module("pyspiel")

TRIAL_GAMES = 100
TWO_THREADS_TARGET = 1.8
# How many times as long as the other's one side's games may be, under the same rules.
LENGTH_TOLERANCE = 1.35

AMENDED = """reconstruction {slug}-amended
title "Amended"
summary "With an ending of OpenSpiel's."
game DLP.Games.0
extends {slug}
clause amendment
  text "The game also ends as OpenSpiel's does."
  supplied
{statements}
"""
FORTY_QUIET_MOVES = """
  counter quiet
  after slide then add 1 to quiet
  after leap then set quiet to 0 then opponent set quiet to 0
  draw if quiet >= 20 and opponent (quiet) >= 20
"""


@dataclass(frozen=True)
class Race:
    slug: str
    openspiel_game: str
    unit: Literal["moves", "games"]
    target: float | None = None
    max_turns: int | None = None
    amendment: str = ""
    # False where the games' lengths cannot be compared: the rules differ, or throws count as moves.
    is_matched: bool = field(default=True, kw_only=True)


RACES = (
    Race("chess-modern", "chess", "moves", 3),
    Race("xiangqi", "xiangqi", "moves", 2, max_turns=500),
    Race("shogi", "shogi", "moves", 2),
    Race("go", "go(board_size=19,komi=0.0,max_game_length=364)", "moves", 2),
    Race("english-draughts", "checkers", "moves", 5, amendment=FORTY_QUIET_MOVES),
    Race("oware", "oware", "games", 4, amendment="  win if seeds on store >= 25"),
    Race("nine-mens-morris", "nine_mens_morris", "games", 5, max_turns=200),
    Race("backgammon", "backgammon", "games", 47, is_matched=False),
    Race("oware", "oware", "games", is_matched=False),
    Race("nine-mens-morris", "nine_mens_morris", "games", is_matched=False),
    Race("shatranj", "chess", "moves", is_matched=False),
    Race("cab-e-quinal", "backgammon", "games", 17, is_matched=False),
    Race("royal-game-of-ur", "backgammon", "games", 78, is_matched=False),
)


@dataclass(frozen=True)
class Round:
    games: int
    moves: float
    seconds: float
    result: object = None

    def rate(self, unit: str = "games") -> float:
        return (self.games if unit == "games" else self.moves) / self.seconds


@dataclass(frozen=True)
class Bench:
    quinal: Quinal
    rounds: int
    seconds: float
    seed: int

    def ours(self, race: Race, games: int, threads: int = 1) -> Round:
        subject = race.slug
        if race.amendment:
            path = self.quinal.data / f"{race.slug}-amended.rules"
            path.write_text(AMENDED.format(slug=race.slug, statements=race.amendment))
            subject = str(path)
        settings = [f"--games={games}", f"--threads={threads}", f"--seed={self.seed}", "--json"]
        if race.max_turns:
            settings.append(f"--max-turns={race.max_turns}")
        report = json.loads(self.quinal.run("rules", "simulate", subject, *settings).output)
        seconds = report.pop("seconds")
        return Round(games, games * report["mean_turns"], seconds, report)

    def games_in_a_round(self, race: Race) -> int:
        games = TRIAL_GAMES
        while (trial := self.ours(race, games)).seconds < self.seconds / 10:
            games *= 10
        return max(1, round(trial.rate() * self.seconds))

    def theirs(self, race: Race, seed: int) -> Round:
        game = pyspiel.load_game(race.openspiel_game)
        bots = [pyspiel.make_uniform_random_bot(player, 2 * seed + player) for player in range(2)]
        games, moves, started = 0, 0, time.perf_counter()
        while (seconds := time.perf_counter() - started) < self.seconds:
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, games)
            games, moves = games + 1, moves + state.move_number()
        return Round(games, moves, seconds)

    def against_openspiel(self, table: Table, race: Race) -> None:
        """The two sides take turns, so that a busy spell slows both."""
        games = self.games_in_a_round(race)
        rounds = [(self.ours(race, games), self.theirs(race, nth)) for nth in range(self.rounds)]
        sides = list(zip(*rounds, strict=True))
        ours, theirs = (statistics.median(one.rate(race.unit) for one in side) for side in sides)
        ratio = statistics.median(
            own.rate(race.unit) / peer.rate(race.unit) for own, peer in rounds
        )
        detail = f"{ours:,.0f} {race.unit} a second, against {theirs:,.0f}"
        if race.is_matched:
            lengths = [
                sum(one.moves for one in side) / sum(one.games for one in side) for side in sides
            ]
            require(
                max(lengths) < LENGTH_TOLERANCE * min(lengths),
                f"{race.slug} is not played by the same rules: its games take {lengths} moves",
            )
            detail += f"; {lengths[0]:.0f} moves in a game, against {lengths[1]:.0f}"
        name = race.slug if race.is_matched else f"{race.slug} as it stands"
        figure = f"{name}, beside {race.openspiel_game.partition('(')[0]}, by {race.unit}"
        if race.target:
            table.at_least(figure, ratio, race.target, "times", detail)
        else:
            table.note(figure, ratio, "times", detail)

    def on_two_threads(self, table: Table, race: Race) -> None:
        games, ratios, ceilings = 2 * self.games_in_a_round(race), [], []
        for _ in range(self.rounds):
            two, one = (self.ours(race, games, threads) for threads in (2, 1))
            require(two.result == one.result, f"two threads gave {two.result}, one {one.result}")
            ratios.append(two.rate() / one.rate())
            with ThreadPoolExecutor() as pool:
                halves = [pool.submit(self.ours, race, games // 2) for _ in range(2)]
            ceilings.append(sum(half.result().rate() for half in halves) / one.rate())
        detail = f"two processes, which share nothing: {statistics.median(ceilings):.2f}"
        figure = f"{race.slug} on two threads beside one, with the same result"
        table.at_least(figure, statistics.median(ratios), TWO_THREADS_TARGET, "times", detail)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each side in a round")
    parser.add_argument("--only", nargs="+", choices=sorted({race.slug for race in RACES}))
    arguments = parser.parse_args()
    with workspace(arguments.folder) as folder:
        quinal = Quinal(arguments.quinal, folder)
        bench, table = Bench(quinal, arguments.rounds, arguments.seconds, arguments.seed), Table()
        for race in RACES:
            if not arguments.only or race.slug in arguments.only:
                bench.against_openspiel(table, race)
        if not arguments.only:
            bench.on_two_threads(table, Race("backgammon", "backgammon", "games"))


if __name__ == "__main__":
    main()
