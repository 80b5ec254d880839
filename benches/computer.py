"""How well the computer's players play, and how long the page takes to answer.

Usage: python3 benches/computer.py target/release/quinal [GAMES]

GAMES is how many the search plays from each seat of each game, 50 by default. It fails if the
search wins less than 75% of the decided games against the greedy player, or loses at three in a row.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection

GREEDY_GAMES = 1000
SEARCH_GAMES = 50
MAX_TURNS = 400
LEAST_SHARE = 0.75
TARGETS = ("oware", "nine-mens-morris", "english-draughts", "international-draughts", "tablut")
WITH_DICE = ("backgammon", "royal-game-of-ur")
TURNS_TIMED = 4


def match(quinal: list[str], slug: str, player: str, opponent: str, games: int) -> tuple[int, int]:
    """The player's wins and losses, over so many games from each seat."""
    won, lost, seconds = 0, 0, 0.0
    for seat, players in enumerate((f"{player},{opponent}", f"{opponent},{player}")):
        settings = ["--games", str(games), "--players", players, "--max-turns", str(MAX_TURNS)]
        settings += ["--threads", str(os.cpu_count() or 1), "--json"]
        report = json.loads(
            subprocess.check_output([*quinal, "rules", "simulate", slug, *settings])
        )
        won += report["wins"][seat]
        lost += report["wins"][1 - seat]
        seconds += report["seconds"]
    print(
        f"{slug}: {player} won {won} and lost {lost} of {2 * games} games against {opponent}"
        f" ({won / max(won + lost, 1):.1%} of those decided), in {seconds:.0f} s"
    )
    return won, lost


def missed_targets(quinal: list[str], games: int) -> list[str]:
    missed = []
    for slug in ("backgammon", "cab-e-quinal"):
        match(quinal, slug, "greedy", "random", GREEDY_GAMES)
    for slug in TARGETS:
        won, lost = match(quinal, slug, "search", "greedy", games)
        if won < LEAST_SHARE * max(won + lost, 1):
            missed.append(slug)
    for slug in WITH_DICE:
        match(quinal, slug, "search", "greedy", games)
    for opponent in ("random", "greedy", "search"):
        _, lost = match(quinal, "tic-tac-toe", "search", opponent, 10 * games)
        if lost:
            missed.append(f"tic-tac-toe against {opponent}")
    return missed


def slugs(server: HTTPConnection) -> list[str]:
    found: list[str] = []
    path = "/api/v1/reconstructions?per_page=100"
    while path:
        server.request("GET", path)
        page = json.load(server.getresponse())
        found += [item["slug"] for item in page["items"]]
        path = page["next"]
    return found


def slowest_answer(server: HTTPConnection, slug: str) -> float:
    """Over the opening turns of a game whose first seat the computer has, at its hardest level."""
    address, slowest = f"/play/{slug}?computer=1&level=hard", 0.0
    for action in ("computer", "turn") * TURNS_TIMED:
        started = time.perf_counter()
        server.request("POST", address, f"action={action}")
        response = server.getresponse()
        response.read()
        slowest = max(slowest, time.perf_counter() - started)
        address = response.headers["Location"].split("#")[0]
    return slowest


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        quinal = [sys.argv[1], "--data", data]
        missed = missed_targets(quinal, int(sys.argv[2]) if len(sys.argv) > 2 else SEARCH_GAMES)
        serve = [*quinal, "serve", "--bind", "127.0.0.1:0"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            server = HTTPConnection(process.stdout.readline().split("//")[-1].strip())
            try:
                seconds, slug = max((slowest_answer(server, slug), slug) for slug in slugs(server))
            finally:
                process.terminate()
        print(f"the slowest answer took {seconds * 1000:.0f} ms, in {slug}")
    if missed:
        sys.exit(f"the search missed its target in {', '.join(missed)}")


if __name__ == "__main__":
    main()
