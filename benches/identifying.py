"""How often /identify names a record's own game, with that record's find-spot left out.

Usage: python3 benches/identifying.py target/release/quinal DATA

DATA is a folder that has imported DLP's dump. docs/identifying.md gives the method.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from harness import Client, Quinal, require
from workload import km_between

# Wider than a find-spot of Quinal's, so that no part of the same site stays in.
LEFT_OUT_KM = 25
OBJECT_TYPES = {"Artifact", "Artistic depiction", "Archaeological context"}

Record = dict[str, Any]
Pairs = list[tuple[str, str | int]]


@dataclass(frozen=True)
class Trial:
    record: Record
    # The games that were named, in order.
    named: list[str]
    decided: bool
    by_shape: str | None
    by_description: str | None
    # Whether its game has a board anywhere else.
    is_possible: bool

    def is_right(self, game: str | None) -> bool:
        return bool(game == self.record["game"]["id"])


def points(record: Record) -> list[tuple[float, float]]:
    return [(point["lat"], point["lon"]) for point in record["points"]]


def share_a_spot(one: Record, other: Record) -> bool:
    pairs = ((a, b) for a in points(one) for b in points(other))
    is_near = any(km_between(a, b) <= LEFT_OUT_KM for a, b in pairs)
    return is_near or bool(set(one["areas"]) & set(other["areas"]))


def leaving_out(record: Record) -> Pairs:
    pairs: Pairs = [("without", f"near:{lat},{lon}") for lat, lon in points(record)]
    if pairs:
        pairs.append(("radius_km", LEFT_OUT_KM))
    return [*pairs, *(("without", f"named_area:{area}") for area in record["areas"])]


def setting(record: Record) -> Pairs:
    pairs: Pairs = []
    if record["points"] and "Unknown provenience" not in record["tags"]["uncertainty"]:
        pairs.append(("near", "{},{}".format(*points(record)[0])))
    years = [record["date"]["earliest"], record["date"]["latest"]]
    if all(years):
        years.sort()
    return [*pairs, *((end, year) for end, year in zip(("from", "to"), years, strict=True) if year)]


def sites(record: Record) -> Pairs:
    return [("sites", record["board"]["sites"])] if "sites" in record["board"] else []


def whole(record: Record) -> Pairs:
    board = record["board"]
    marks = ",".join(map(str, board["marks"]))
    return [("board", board["description"]), ("marks", marks), *sites(record)]


def fragment(record: Record) -> Pairs:
    """An end or a corner of it, with a third to two thirds of its length, and without marks."""
    rng, (rows, columns) = Random(record["id"]), record["board"]["sizes"][0]
    length = max(2, round(columns * rng.uniform(1 / 3, 2 / 3)))
    depth = rows if rng.random() < 0.5 else max(2, round(rows * rng.uniform(1 / 3, 2 / 3)))
    edges = "right" if depth == rows else "right,bottom"
    return [("board", f"{depth}x{length}"), ("broken", edges), *sites(record)]


def is_rectangle(record: Record) -> bool:
    board = record["board"]
    return bool(board["certainty"] == "exact" and board["sizes"])


def is_plain(record: Record) -> bool:
    board = record["board"]
    is_bare = not (board["marks"] or "placed_marks" in board)
    is_bare = is_bare and set(board.get("features", [])) <= {"broken"}
    return is_rectangle(record) and board["shape"] in ("grid", "rows") and is_bare


def commonest(records: list[Record]) -> str | None:
    counts = Counter(record["game"]["id"] for record in records)
    return min(counts, key=lambda game: (-counts[game], game), default=None)


class Experiment:
    def __init__(self, client: Client) -> None:
        lines = client.get("/api/v1/evidence?has=board&format=jsonl").splitlines()
        every = [json.loads(line) for line in lines]
        # Only DLP's games, since an unidentified find has no right answer.
        self.records = [one for one in every if one["game"]["id"].startswith("DLP.")]
        self.others = {
            one["id"]: [other for other in self.records if not share_a_spot(one, other)]
            for one in self.records
        }
        self.get = cache(lambda path: json.loads(client.get(path)))

    def trial(self, record: Record, board: Pairs, is_whole: bool = True) -> Trial:
        others = self.others[record["id"]]
        query = urlencode([*board, *leaving_out(record), ("per_page", 3)])
        found = self.get(f"/api/v1/identify?{query}")
        for parallel in (one for item in found["items"] for one in item["parallels"]):
            require(not share_a_spot(record, parallel), f"{query} kept {parallel['id']}")

        def sharing(member: str) -> list[Record]:
            return [one for one in others if one["board"][member] == record["board"][member]]

        by_shape = commonest(sharing("shape"))
        return Trial(
            record,
            named=[item["game"]["id"] for item in found["items"]],
            decided=found["decided"],
            by_shape=by_shape,
            by_description=commonest(sharing("description")) or by_shape if is_whole else None,
            is_possible=any(one["game"] == record["game"] for one in others),
        )


def percent(answers: list[bool]) -> str:
    return f"{100 * sum(answers) / len(answers):.0f}%" if answers else ""


def is_first(trial: Trial) -> bool:
    return any(map(trial.is_right, trial.named[:1]))


def by_spot(trials: list[Trial], is_right: Callable[[Trial], bool]) -> str:
    """The mean over find-spots, so that a site with many boards counts once."""
    spots = defaultdict(list)
    for trial in trials:
        rounded = [(round(lat, 1), round(lon, 1)) for lat, lon in points(trial.record)]
        spots[(*rounded[:1], *trial.record["areas"])].append(is_right(trial))
    return f"{100 * sum(sum(one) / len(one) for one in spots.values()) / len(spots):.0f}%"


def figures(trials: list[Trial]) -> dict[str, str]:
    def is_baseline_right(trial: Trial) -> bool:
        return trial.is_right(trial.by_shape)

    described = [trial for trial in trials if trial.by_description]
    return {
        "Records": f"{len(trials):,}",
        "Their game has a board elsewhere": percent([trial.is_possible for trial in trials]),
        "**First candidate is right**": percent([is_first(trial) for trial in trials]),
        "**Baseline: commonest game of the shape**": percent(list(map(is_baseline_right, trials))),
        "Commonest game of the same shape and size": percent(
            [trial.is_right(trial.by_description) for trial in described]
        ),
        "Among the first three": percent([any(map(one.is_right, one.named)) for one in trials]),
        "First is right, mean over find-spots": by_spot(trials, is_first),
        "Baseline, mean over find-spots": by_spot(trials, is_baseline_right),
        "Says that it cannot decide": percent([not trial.decided for trial in trials]),
        "First is right when it decides": percent([is_first(t) for t in trials if t.decided]),
        "First is right when it does not": percent([is_first(t) for t in trials if not t.decided]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("quinal", type=Path, help="the binary")
    parser.add_argument("data", type=Path, help="a data folder with DLP's evidence")
    options = parser.parse_args()
    with Quinal(options.quinal, options.data).serve() as server:
        experiment = Experiment(server.client)
        # A record with no place has no find-spot to leave out.
        placed = [one for one in experiment.records if one["points"] or one["areas"]]
        trials = [experiment.trial(one, whole(one) + setting(one)) for one in placed]
        columns = {
            "All boards": trials,
            "Objects": [trial for trial in trials if trial.record["type"] in OBJECT_TYPES],
            "Plain grids and rows": [trial for trial in trials if is_plain(trial.record)],
            "Fragments": [
                experiment.trial(one, fragment(one) + setting(one), is_whole=False)
                for one in placed
                if is_rectangle(one)
            ],
            "All, with no place or date": [experiment.trial(one, whole(one)) for one in placed],
        }
    table = [figures(trials) for trials in columns.values()]
    print(f"| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for name in table[0]:
        print(f"| {name} | {' | '.join(column[name] for column in table)} |")


if __name__ == "__main__":
    main()
