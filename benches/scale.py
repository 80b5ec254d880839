"""Importing, reading and exporting made-up archives of ten and a hundred times DLP's size.

Usage: python3 benches/scale.py target/release/quinal
"""

import json
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

from archives import import_world, made_up_archive
from harness import (
    MB,
    Client,
    Quinal,
    Request,
    Table,
    argument_parser,
    percentile,
    require,
    spread,
    workspace,
)
from made_up import World
from questions import Questions, gazetteer_of
from workload import Workload

PARTS = ["import", "read", "export"]
TARGET_P99_MS = 50
TARGET_SERVER_MB = 300
CROWD = 8
# For ten times the records, what passes for linear time and for constant memory.
TARGET_TIME_PER_RECORD_GROWTH = 1.5
TARGET_EXPORT_MEMORY_GROWTH = 1.25
A_TENTH = {"type": "Artistic depiction"}

Filters = dict[str, str]


def measure_imports(table: Table, binary: Path, worlds: list[World], folder: Path) -> None:
    costs = []
    for world in worlds:
        run, figure = import_world(binary, world, folder), f"{len(world.ids):,}: import"
        costs.append(run.seconds * 1000 / len(world.ids))
        table.note(f"{figure}, time per record", costs[-1], "ms", f"{run.seconds:.1f} s in all")
        table.note(f"{figure}, peak memory", run.peak_mb, "MB")
    if len(costs) > 1:
        figure = "Import time per record, largest to smallest"
        table.under(figure, costs[-1] / costs[0], TARGET_TIME_PER_RECORD_GROWTH, "times")


def latencies(
    client: Client, next_request: Callable[[], Request], count: int, seconds: float
) -> list[tuple[float, str]]:
    client.milliseconds_for(next_request())  # Warms up.
    timings: list[tuple[float, str]] = []
    deadline = time.monotonic() + seconds
    while not timings or (len(timings) < count and time.monotonic() < deadline):
        request = next_request()
        timings.append((client.milliseconds_for(request), request.path))
    return timings


def measure_reading(table: Table, quinal: Quinal, world: World, count: int, seconds: float) -> None:
    size = f"{len(world.ids):,}"
    with quinal.serve() as server:
        kinds = Workload(world).kinds() | Questions(world, server.client).kinds()
        for kind, next_request in kinds.items():
            timings = latencies(server.client, next_request, count, seconds)
            took = [milliseconds for milliseconds, _ in timings]
            p99 = percentile(took, 99)
            detail = spread(took) + (f": `{max(timings)[1]}`" if p99 >= TARGET_P99_MS else "")
            table.under(f"{size}: {kind}, p99", p99, TARGET_P99_MS, "ms", detail)
        table.under(f"{size}: server, peak memory", server.peak_mb(), TARGET_SERVER_MB, "MB")

        def read_everything(_: int) -> None:
            with closing(Client(server.client.address)) as client:
                for next_request in Workload(world).kinds().values():
                    latencies(client, next_request, count, 1)

        with ThreadPoolExecutor(CROWD) as pool:
            list(pool.map(read_everything, range(CROWD)))
        figure = f"{size}: server, peak memory with {CROWD} readers at once"
        table.under(figure, server.peak_mb(), TARGET_SERVER_MB, "MB")


def export_by_command(quinal: Quinal, filters: Filters, output: Path) -> float:
    flags = [f"--filter={name}={value}" for name, value in filters.items()]
    return quinal.run("export", "--format", "jsonl", "--output", output, *flags).peak_mb


def export_over_http(quinal: Quinal, filters: Filters, output: Path) -> float:
    # A new server, because a peak never falls.
    with quinal.serve() as server, output.open("wb") as out:
        connection = server.client.connection
        connection.request("GET", f"/api/v1/evidence?{urlencode({**filters, 'format': 'jsonl'})}")
        response = connection.getresponse()
        require(response.status == 200, f"the export got {response.status}")
        shutil.copyfileobj(response, out)
        return server.peak_mb()


def measure_exports(table: Table, quinal: Quinal, world: World, folder: Path) -> None:
    shares = {"a tenth": A_TENTH, "the whole": {}}
    with quinal.serve() as server:
        totals = {
            share: json.loads(server.client.get(f"/api/v1/evidence?{urlencode(filters)}"))["total"]
            for share, filters in shares.items()
        }
    require(totals["the whole"] >= len(world.ids), "the archive lacks some of its records")

    output = folder / "export.jsonl"
    for way, export in {"by command": export_by_command, "over HTTP": export_over_http}.items():
        figure, peaks = f"{len(world.ids):,}: export {way}", []
        for share, filters in shares.items():
            started = time.perf_counter()
            peaks.append(export(quinal, filters, output))
            seconds = time.perf_counter() - started
            with output.open("rb") as lines:
                count = sum(1 for _ in lines)
            require(0 < count == totals[share], f"{count} of {totals[share]} were exported")
            detail = f"{count:,} records, {output.stat().st_size / MB:.0f} MB, {seconds:.1f} s"
            table.note(f"{figure}, peak memory for {share}", peaks[-1], "MB", detail)
        growth = peaks[1] / peaks[0]
        table.under(f"{figure}, the whole to a tenth", growth, TARGET_EXPORT_MEMORY_GROWTH, "times")
    output.unlink()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--records", type=int, nargs="+", default=[13_000, 130_000])
    parser.add_argument("--requests", type=int, default=500, help="of each kind")
    parser.add_argument("--seconds", type=float, default=15, help="at most, for each kind")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=PARTS,
        default=PARTS,
        help="without import, the archives in --folder are reused",
    )
    options = parser.parse_args()

    worlds = [World(records, options.seed) for records in sorted(options.records)]
    with workspace(options.folder) as folder:
        table = Table()
        if "import" in options.only:
            measure_imports(table, options.quinal, worlds, folder)
        for world in worlds:
            quinal = made_up_archive(options.quinal, world, folder)
            if "read" in options.only:
                seconds = quinal.run("import", gazetteer_of(world, folder)).seconds
                table.note(f"{len(world.ids):,}: import of a gazetteer", seconds, "s")
                measure_reading(table, quinal, world, options.requests, options.seconds)
            if "export" in options.only:
                measure_exports(table, quinal, world, folder)


if __name__ == "__main__":
    main()
