"""Servers on archives of made-up records, and on DLP's dump if it is at hand."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest

PROJECT = Path(__file__).parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target"))
QUINAL = Path(os.environ.get("QUINAL_BIN", TARGET / "debug" / "quinal")).absolute()
DLP_DUMP = PROJECT.parent / "shared/dlp/database.zip"

FOUNDING_CORPUS = [
    "sources/sources.toml",
    "games/tables.toml",
    "rulesets/tables.toml",
    "evidence/alfonso.toml",
    "reconstructions/cab-e-quinal.rules",
]
AWKWARD = '=SUM(A1) & 5% of {a <b> "c" \\d_e} } ~ #1 Köln\nER  - \n@misc{x, last line.'
PAGE = f"""All Evidence
2 pieces of evidence found.
Id DLP.Evidence.1
Type Artifact
Game Slabs
Date 0044-01-01BCE - 0079-12-31
Rules -2+3
Content {AWKWARD}
Confidence 100
Id DLP.Evidence.2
Type Artifact
Game Slabs
Location Testland
Date 0001-01-01BCE -
"""
# A date of each form, and outlines that are no GeoJSON as they stand.
FINDS = """game,earliest,latest,areas
Slabs,-1899,-1650,Across
Slabs,-44,-44,Beyond
Slabs,-100,1200,Clockwise
Slabs,-100,-1,Crossed
Slabs,-12000,-11000,Clockwise; Testland
Slabs,79,79,
Slabs,1850,1900,
Slabs,,500,
"""
OUTLINES = {
    "Across": "178,0 -177,0 -177,2 178,2 178,0",
    "Beyond": "-187,50 -165,50 -165,51 -187,51 -187,50",
    "Clockwise": "3,0 3,1 5.1,1 5.1,0",
    "Crossed": "0,0 2,2 2,0 0,2 0,0",
}


@pytest.fixture(scope="session")
def awkward():
    return AWKWARD


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("archive")) as (address, _):
        yield address


@pytest.fixture
def writable(tmp_path):
    """The address of an archive that a test may change, and a token for it."""
    with serve(tmp_path) as served:
        yield served


class Archive:
    """A served archive, with its evidence as the API's own JSON has it."""

    def __init__(self, address, folder):
        self.address, self.command = address, command_for(folder)
        self.records = [json.loads(line) for line in self.export("jsonl").splitlines()]

    def export(self, name):
        with urlopen(f"{self.address}/api/v1/evidence?format={name}") as response:
            return response.read().decode()


@pytest.fixture(scope="session")
def finds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finds")
    (folder / "finds.csv").write_text(FINDS)
    for name, corners in OUTLINES.items():
        ring = f"<LinearRing><coordinates>{corners}</coordinates></LinearRing>"
        polygon = f"<Polygon><outerBoundaryIs>{ring}</outerBoundaryIs></Polygon>"
        (folder / f"{name}.kml").write_text(f"<kml><Placemark>{polygon}</Placemark></kml>")
    with serve(folder, *folder.iterdir()) as (address, _):
        yield Archive(address, folder)


@pytest.fixture(scope="session")
def dlp(tmp_path_factory):
    if not DLP_DUMP.exists():
        pytest.skip("DLP's dump is absent")
    folder = tmp_path_factory.mktemp("dlp")
    with serve(folder, DLP_DUMP) as (address, _):
        archive = Archive(address, folder)
        assert len(archive.records) >= 1266
        yield archive


@pytest.fixture(params=["finds", "dlp"])
def archive(request):
    return request.getfixturevalue(request.param)


def command_for(folder):
    """The command for the archive that `serve` makes in a folder."""
    return [QUINAL, "--data", folder / "data", "--corpus", folder / "corpus"]


@pytest.fixture
def quinal(writable, tmp_path):
    """Runs a command on the writable archive."""
    return lambda *arguments: subprocess.run([*command_for(tmp_path), *arguments], check=True)


@contextmanager
def serve(folder, *more_files):
    (folder / "page.txt").write_text(PAGE, encoding="utf-8")
    # Only the founding records, so that counts do not change as the corpus grows.
    for name in FOUNDING_CORPUS:
        (folder / "corpus" / name).parent.mkdir(parents=True)
        shutil.copy(PROJECT / "corpus" / name, folder / "corpus" / name)
    quinal = command_for(folder)
    files = [PROJECT / "tests/fixtures" / name for name in ("dump.sql", "Testland.kml")]
    subprocess.run([*quinal, "import", *files, folder / "page.txt", *more_files], check=True)
    token = subprocess.check_output([*quinal, "token", "create", "tester"], text=True).strip()
    command = [*quinal, "serve", "--bind", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            yield server.stdout.readline().split()[-1], token
        finally:
            server.terminate()
