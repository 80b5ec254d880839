"""Requests a second from Quinal and from Datasette, on the same records and the same searches.

It needs wrk, and a Python that has benches/requirements.txt.

Usage: python3 benches/versus_datasette.py target/release/quinal database.zip
"""

import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode

import datasette_peer
from archives import dlp_archive
from datasette_peer import FACETS
from harness import Client, Request, Table, argument_parser, require, workspace

HITS = 20
# Datasette's facets cost more with each match, so near-universal words would flatter Quinal.
MOST_MATCHES = 200


@dataclass(frozen=True)
class Contest:
    name: str
    target: int
    ours: list[Request]
    theirs: list[Request]


def choose_queries(rng: Random, texts: Sequence[str], database: Path, count: int) -> list[str]:
    """One word and two words by turns, from the records' own text. Each fills a page."""
    queries: list[str] = []
    for _ in range(count * 1000):
        words = sorted(set(re.findall(r"\b[a-z]{4,}\b", rng.choice(texts).lower())))
        length = 1 + len(queries) % 2
        if len(words) < length:
            continue
        query = " ".join(sorted(rng.sample(words, length)))
        matches = datasette_peer.match_count(database, query)
        if HITS <= matches <= MOST_MATCHES and query not in queries:
            queries.append(query)
        if len(queries) == count:
            break
    require(len(queries) == count, f"the records give only {len(queries)} such queries")
    return queries


def containing(path: str, text: str) -> Request:
    return Request(path, lambda body: text.encode() in body)


def is_our_search_json(body: bytes) -> bool:
    found = json.loads(body)
    return len(found["items"]) == HITS and set(FACETS) <= set(found["facets"])


def is_their_search_json(body: bytes) -> bool:
    found = json.loads(body)
    return len(found["rows"]) == HITS and set(FACETS) == set(found["facet_results"])


def is_our_search_page(body: bytes) -> bool:
    return body.count(b'class="hit evidence"') == HITS and b'class="facets' in body


def is_their_search_page(body: bytes) -> bool:
    return body.count(b'<td class="col-id') == HITS and body.count(b'"facet-info ') == len(FACETS)


def contests(numbers: Sequence[int], queries: Sequence[str]) -> list[Contest]:
    ids = [f"DLP.Evidence.{number}" for number in numbers]
    ours = [urlencode({"q": query}) for query in queries]
    theirs = [
        urlencode({"_search": query, "_size": HITS, "_facet": FACETS}, doseq=True)
        for query in queries
    ]
    return [
        Contest(
            "One record, JSON",
            25,
            [containing(f"/api/v1/evidence/{id}", f'"id":"{id}"') for id in ids],
            [containing(f"/flat/evidence/{n}.json", f'"rows": [[{n},') for n in numbers],
        ),
        Contest(
            "One record, page",
            80,
            [containing(f"/evidence/{id}", f'"DC.identifier" content="{id}"') for id in ids],
            [containing(f"/flat/evidence/{n}", f"evidence: {n}</h1>") for n in numbers],
        ),
        Contest(
            "Search, JSON",
            50,
            [Request(f"/api/v1/evidence?{query}", is_our_search_json) for query in ours],
            [Request(f"/flat/evidence.json?{query}", is_their_search_json) for query in theirs],
        ),
        Contest(
            "Search, page",
            40,
            [Request(f"/evidence?{query}", is_our_search_page) for query in ours],
            [Request(f"/flat/evidence?{query}", is_their_search_page) for query in theirs],
        ),
    ]


def requests_a_second(
    client: Client, requests: Sequence[Request], seconds: int, folder: Path
) -> float:
    paths = folder / "paths.txt"
    paths.write_text("".join(f"{request.path}\n" for request in requests))
    script = Path(__file__).with_name("paths.lua")
    wrk = ["wrk", "-t1", "-c8", f"-d{seconds}s", "--timeout=30s", f"--script={script}"]
    report = subprocess.check_output([*wrk, f"http://{client.address}", "--", paths], text=True)
    totals = json.loads(report.splitlines()[-1])
    require(totals["requests"] and not totals["errors"], f"wrk met errors:\n{report}")
    # This waits behind the requests that wrk abandoned, which would slow the next measurement.
    client.milliseconds_for(requests[0])
    return float(totals["requests"] / totals["seconds"])


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("database_zip", type=Path)
    parser.add_argument("--records", type=int, help="how many to ask for; all by default")
    parser.add_argument("--queries", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=2, help="of each measurement")
    parser.add_argument("--rounds", type=int, default=7, help="the median ratio is reported")
    options = parser.parse_args()

    with workspace(options.folder) as folder:
        quinal = dlp_archive(options.quinal, options.database_zip, folder)
        rows = datasette_peer.published_rows(quinal.run("export", "--format", "jsonl").output)
        database = folder / "flat.db"
        datasette_peer.write_database(rows, database)
        rng = Random(options.seed)
        numbers = rng.sample([row["id"] for row in rows], len(rows))[: options.records]
        queries = choose_queries(rng, [row["content"] for row in rows], database, options.queries)

        with quinal.serve() as server, datasette_peer.serve(database) as datasette:
            table = Table()
            for contest in contests(numbers, queries):
                sides = [(server.client, contest.ours), (datasette, contest.theirs)]
                # wrk sees only statuses, so each answer is read once here. That also warms up.
                for client, requests in sides:
                    for request in requests:
                        client.milliseconds_for(request)
                rounds = [
                    [requests_a_second(*side, options.seconds, folder) for side in sides]
                    for _ in range(options.rounds)
                ]
                ours, theirs = map(median, zip(*rounds, strict=True))
                detail = f"{ours:,.0f} against {theirs:,.0f} a second, {len(contest.ours):,} URLs"
                ratio = median(own / peer for own, peer in rounds)
                table.at_least(contest.name, ratio, contest.target, "times", detail)


if __name__ == "__main__":
    main()
