"""Writes a made-up world as DLP publishes its own: a MySQL dump, and a KML file for each area."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, repeat
from pathlib import Path
from random import Random
from typing import TextIO

from made_up import TAGS, TYPE_PERCENTAGES, Evidence, Point, World

Row = Sequence[int | str | None]

ROWS_PER_INSERT = 200
CATEGORIES = ["two rows", "four rows", "escape", "hunt", "line", "chess"]
OPENING = """-- phpMyAdmin SQL Dump
-- Made-up records in the shape of DLP's database. None of them is evidence for anything.
-- Generation Time: Mar 05, 2021 at 01:30 PM

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
"""
CLOSING = "/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;\n"
EVIDENCE_COLUMNS = (
    "Id TypeId GameId RulesetId DateStart DateStartBC DateEnd DateEndBC Location KML Rules Misc"
    " ConfidenceMultiplier Username Verified"
)
TAG_TABLES = {
    "ages": ("Ages", "Age"),
    "genders": ("Genders", "Gender"),
    "social_statuses": ("SocialStatuses", "SocialStatus"),
    "spaces": ("Spaces", "Space"),
    "uncertainty": ("UncertaintyFactors", "UncertaintyFactor"),
}


def literal(value: int | str | None) -> str:
    if isinstance(value, str):
        return "'" + value.replace("\\", "\\\\").replace("'", "''") + "'"
    return "NULL" if value is None else str(value)


def values(rows: Iterable[Row]) -> str:
    return ",\n".join(f"({', '.join(map(literal, row))})" for row in rows)


def insert_into(table: str, columns: str) -> str:
    return f"INSERT INTO `{table}` (`{'`, `'.join(columns.split())}`) VALUES\n"


def write_table(out: TextIO, table: str, columns: str, rows: Iterable[Row]) -> None:
    remaining = iter(rows)
    while some := list(islice(remaining, ROWS_PER_INSERT)):
        out.write(f"{insert_into(table, columns)}{values(some)};\n")


def date_and_flag(year: int | None, day: str) -> Row:
    return (None, 0) if year is None else (f"{abs(year):04}-{day}", int(year < 0))


def sexagesimal(point: Point) -> str:
    parts = []
    for angle, hemispheres in zip(point, ("NS", "EW"), strict=True):
        minutes, hundredths = divmod(round(abs(angle) * 360_000), 6000)
        parts.append(f"{minutes // 60}°{minutes % 60}'{hundredths / 100}\"{hemispheres[angle < 0]}")
    return ", ".join(parts)


def evidence_row(record: Evidence) -> Row:
    return (
        record.id,
        list(TYPE_PERCENTAGES).index(record.type) + 1,
        record.game.id,
        record.game.id if record.id % 3 == 0 else None,
        *date_and_flag(record.earliest, "01-01"),
        *date_and_flag(record.latest, "12-31"),
        "; ".join(map(sexagesimal, record.points)) or None,
        record.area.name if record.area else None,
        record.rules,
        record.content,
        100,
        "Nobody",
        1,
    )


def write_evidence(out: TextIO, world: World) -> None:
    cited: list[Row] = []
    tagged: dict[str, list[Row]] = {name: [] for name in TAGS}

    def rows() -> Iterator[Row]:
        for record in map(world.evidence, world.ids):
            cited.extend((record.id, source.id) for source in record.sources)
            for name, tags in record.tags.items():
                tagged[name].extend((record.id, TAGS[name][1].index(tag) + 1) for tag in tags)
            yield evidence_row(record)

    write_table(out, "Evidence", EVIDENCE_COLUMNS, rows())
    write_table(out, "EvidenceTypes", "Id EvidenceType", enumerate(TYPE_PERCENTAGES, 1))
    write_table(out, "EvidenceSources", "EvidenceId SourceId", cited)
    for name, (table, column) in TAG_TABLES.items():
        write_table(out, table, f"Id {column}", enumerate(TAGS[name][1], 1))
        write_table(out, f"Evidence{table}", f"EvidenceId {column}Id", tagged[name])


def write_games_and_sources(out: TextIO, world: World) -> None:
    games = [(g.id, g.name, ", ".join(g.aliases), g.description, g.id, 1) for g in world.games]
    write_table(out, "Games", "Id Name knownAliases Description MainRuleset PublicGame", games)
    rulesets = [(game.id, game.id, "Described", game.description) for game in world.games]
    write_table(out, "GameRulesets", "Id GameId Name Rules", rulesets)
    write_table(out, "Categories", "Id Category", enumerate(CATEGORIES, 1))
    categorised = [(game.id, game.id % len(CATEGORIES) + 1) for game in world.games]
    write_table(out, "GameCategories", "GameId CategoryId", categorised)
    sources = [(s.id, s.text, f"https://example.org/{s.id}") for s in world.sources]
    write_table(out, "Sources", "Id Source URL", sources)


def write_unneeded(out: TextIO, world: World, size: int) -> None:
    """Half is many short statements of numbers, and half is one statement of awkward text."""
    rng = Random(world.seed)
    numbers = values((id, rng.randrange(3000), rng.randrange(800), None) for id in range(2000))
    statement = f"{insert_into('RulesetConcepts', 'Id RulesetId ConceptId Value')}{numbers};\n"
    out.writelines(repeat(statement, size // 2 // len(statement) + 1))

    texts = values((id, f"(game 'a\\b'); -- /* {world.prose(rng, 500)}") for id in range(20))
    out.write(insert_into("Ludemeplexes", "Id Description") + texts)
    out.writelines(repeat(f",\n{texts}", size // 2 // len(texts)))
    out.write(";\n")


def dump_of(world: World, folder: Path, unneeded_bytes: int = 0) -> Path:
    """Writes it unless the folder has it already."""
    path = folder / f"dump-{world.seed}-{world.ids.start}-{len(world.ids)}-{unneeded_bytes}.sql"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        with unfinished.open("w", encoding="utf-8") as out:
            out.write(OPENING)
            write_evidence(out, world)
            if unneeded_bytes:
                write_unneeded(out, world, unneeded_bytes)
            write_games_and_sources(out, world)
            out.write(CLOSING)
        unfinished.rename(path)
    return path


def outlines_of(world: World, folder: Path) -> Path:
    outlines = folder / f"kml-{world.seed}"
    outlines.mkdir(exist_ok=True)
    for area in world.areas:
        corners = " ".join(f"{lon:.6f},{lat:.6f},0" for lat, lon in area.outline())
        (outlines / f"{area.name}.kml").write_text(
            '<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark><Polygon><outerBoundaryIs>'
            f"<LinearRing><coordinates>{corners}</coordinates></LinearRing>"
            "</outerBoundaryIs></Polygon></Placemark></kml>\n"
        )
    return outlines
