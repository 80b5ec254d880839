"""The time and memory of publishing DLP's download as a static copy, and of its deposit.

Usage: python3 benches/publishing.py target/release/quinal database.zip target/engine.wasm
"""

import gzip
import shutil
from pathlib import Path
from statistics import median

from archives import DLP_RECORDS, empty_archive
from harness import MB, Table, argument_parser, require, workspace

TARGET_SECONDS = 30
TARGET_MB = 300


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("database_zip", type=Path)
    parser.add_argument("engine", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="each with an edition of its own")
    options = parser.parse_args()

    with workspace(options.folder) as folder:
        table, copy = Table(), folder / "copy"
        quinal = empty_archive(options.quinal, folder / "published")
        quinal.import_evidence(options.database_zip, DLP_RECORDS)
        runs = []
        # The first run writes a new folder, and the others replace it. Each builds an index.
        shutil.rmtree(copy, ignore_errors=True)
        for name in map(str, range(options.runs)):
            quinal.run("edition", "create", name)
            runs.append(quinal.run("publish", copy, "--edition", name, "--engine", options.engine))
        pages = list(copy.glob("evidence/DLP.Evidence.*/index.html"))
        require(len(pages) >= DLP_RECORDS, f"the copy has only {len(pages)} records")

        seconds = [run.seconds for run in runs]
        detail = f"median of {len(runs)}, from {min(seconds):.1f} to {max(seconds):.1f}"
        table.under("Publishing, time", median(seconds), TARGET_SECONDS, "s", detail)
        table.under("Publishing, peak memory", max(run.peak_mb for run in runs), TARGET_MB, "MB")
        sizes = [path.stat().st_size for path in copy.rglob("*") if path.is_file()]
        table.note("The copy", sum(sizes) / MB, "MB", f"{len(sizes):,} files")
        compressed = len(gzip.compress(options.engine.read_bytes()))
        table.under("The engine, with gzip", compressed / MB, 1, "MB")

        deposit = folder / "deposit.zip"
        deposit.unlink(missing_ok=True)
        run = quinal.run("edition", "deposit", "0", deposit)
        detail = f"{deposit.stat().st_size / MB:.0f} MB, with {run.peak_mb:.0f} MB of memory"
        table.note("A deposit", run.seconds, "s", detail)


if __name__ == "__main__":
    main()
