"""Seeded, made-up evidence, with about the proportions of DLP's. None of it is evidence."""

import math
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from made_up_boards import Board, make_board

# Clear of DLP's ids, and so of the starter corpus.
FIRST_ID = 100_001
VOCABULARY_SIZE = 100_000
AREA_COUNT = 300
RECORDS_PER_GAME = 20
RECORDS_PER_SOURCE = 10
RECORDS_PER_SITE = 3

TYPE_PERCENTAGES = {
    "Artifact": 45,
    "Ethnography": 28,
    "Artistic depiction": 10,
    "Contemporary text": 6,
    "Contemporary rule description": 4,
    "Rules text": 3,
    "Historical text": 2,
    "Historical rule description": 1,
    "Archaeological context": 1,
}
# For each filter, the share of records that have such tags, and the tags.
TAGS = {
    "ages": (0.15, ["Adult", "Child", "Adolescent", "Elder", "All"]),
    "genders": (0.16, ["Male", "Female", "All"]),
    "social_statuses": (0.13, ["Elite", "Royalty", "Non-Elite", "Clergy", "Military"]),
    "spaces": (0.11, ["Inside", "Outside", "Public", "Private", "Ritual"]),
    "uncertainty": (0.55, ["Incomplete", "Game not named", "Uncertain date", "Uncertain place"]),
}

ONSETS = [*"bcdfghjklmnprstvwz", "br", "ch", "dr", "gl", "kh", "pl", "sh", "st", "th", "tr"]
VOWELS = [*"aeiou" * 4, "ai", "ea", "ou", "é"]
CODAS = [*[""] * 8, *"klmnrt", "nd", "ng"]

Point = tuple[float, float]


@dataclass(frozen=True)
class Area:
    name: str
    centre: Point
    radius_degrees: float
    corner_count: int

    def outline(self) -> list[Point]:
        rng, (lat, lon) = Random(self.name), self.centre
        lobes, corners = rng.randint(2, 7), []
        for index in range(self.corner_count):
            angle = math.tau * index / self.corner_count
            reach = self.radius_degrees * (1 + math.sin(lobes * angle) / 4 + rng.random() / 30)
            corners.append((lat + reach * math.sin(angle), lon + reach * math.cos(angle)))
        return [*corners, corners[0]]


@dataclass(frozen=True)
class Game:
    id: int
    name: str
    aliases: list[str]
    description: str
    heyday: int


@dataclass(frozen=True)
class Source:
    id: int
    surname: str
    year: int
    text: str


@dataclass(frozen=True)
class Evidence:
    id: int
    type: str
    game: Game
    earliest: int | None
    latest: int | None
    points: list[Point]
    area: Area | None
    board: Board | None
    rules: str
    content: str
    tags: dict[str, list[str]]
    sources: list[Source]


def zipf(count: int, flattening: float) -> list[float]:
    """Cumulative weights. More flattening gives the first few a smaller lead."""
    return list(accumulate(1 / (rank + flattening) for rank in range(count)))


def coin(rng: Random, syllables: int) -> str:
    return "".join(rng.choice(part) for _ in range(syllables) for part in (ONSETS, VOWELS, CODAS))


def vocabulary(rng: Random) -> list[str]:
    """The commonest first. As in a real language, those are the shortest."""
    words: dict[str, None] = {}
    while len(words) < VOCABULARY_SIZE:
        words[coin(rng, 1 if len(words) < 200 else rng.choice((2, 2, 3)))] = None
    return list(words)


def make_area(rng: Random, name: str) -> Area:
    centre = (rng.uniform(-35, 60), rng.uniform(-110, 140))
    corner_count = min(30_000, 20 + int(rng.lognormvariate(6, 1.4)))
    return Area(name, centre, min(15, rng.lognormvariate(1, 0.8)), corner_count)


class World:
    """Worlds of one seed share their words and areas, so one can be imported beside another."""

    def __init__(self, records: int, seed: int, first_id: int = FIRST_ID) -> None:
        self.seed = seed
        self.ids = range(first_id, first_id + records)
        rng = Random(seed)
        self.words = vocabulary(rng)
        self.word_weights = zipf(VOCABULARY_SIZE, 2.7)
        names = rng.sample(self.words[200:], AREA_COUNT)
        self.areas = [make_area(rng, f"{name.title()}land") for name in names]
        self.area_weights = zipf(AREA_COUNT, 3)

        rng = Random(f"{seed} {first_id}")
        self.games = [self.make_game(rng, id) for id in self.ids[::RECORDS_PER_GAME]]
        self.sources = [self.make_source(rng, id) for id in self.ids[::RECORDS_PER_SOURCE]]
        self.sites = [self.make_site(rng) for _ in self.ids[::RECORDS_PER_SITE]]
        self.game_weights = zipf(len(self.games), 3)
        self.source_weights = zipf(len(self.sources), 10)
        self.site_weights = zipf(len(self.sites), len(self.sites) / 50)

    def phrase(self, rng: Random, length: int) -> str:
        return " ".join(rng.choices(self.words, cum_weights=self.word_weights, k=length))

    def prose(self, rng: Random, length: int) -> str:
        sentences = []
        while length > 0:
            words = min(length, rng.randint(6, 24))
            sentences.append(f"{self.phrase(rng, words).capitalize()}.")
            length -= words
        return " ".join(sentences)

    def any_area(self, rng: Random) -> Area:
        return rng.choices(self.areas, cum_weights=self.area_weights)[0]

    def make_game(self, rng: Random, id: int) -> Game:
        name, *aliases = (coin(rng, 3).title() for _ in range(rng.choice((1, 1, 2, 4))))
        heyday = max(-3000, 1900 - int(rng.expovariate(1 / 1500)))
        return Game(id, name, aliases, self.prose(rng, rng.randint(10, 60)), heyday)

    def make_source(self, rng: Random, id: int) -> Source:
        surname, year = coin(rng, 2).title(), rng.randint(1850, 2020)
        title, place = self.phrase(rng, rng.randint(3, 10)).title(), coin(rng, 2).title()
        article = f"'{title}.' Journal of {place} {rng.randint(1, 90)}: 1-{rng.randint(9, 400)}."
        book = f"{title}. {place}: {coin(rng, 2).title()} Press."
        author = f"{surname}, {rng.choice('ABCDEFGH')}."
        return Source(id, surname, year, f"{author} {year}. {rng.choice((article, book))}")

    def make_site(self, rng: Random) -> Point:
        area = self.any_area(rng)
        lat, lon = (degrees + area.radius_degrees * rng.uniform(-1, 1) for degrees in area.centre)
        return lat, lon

    def evidence(self, id: int) -> Evidence:
        """Each has its own generator, so any can be recalled without making those before it."""
        rng = Random(f"{self.seed} evidence {id}")
        game = rng.choices(self.games, cum_weights=self.game_weights)[0]
        earliest, latest = years(rng, game.heyday)
        point_count = rng.choices((0, 1, 3), (23, 75, 2))[0]
        source_count = rng.choices((0, 1, 2, 3), (8, 60, 23, 9))[0]
        sources = rng.choices(self.sources, cum_weights=self.source_weights, k=source_count)
        passages = [
            self.prose(rng, min(2000, 12 + int(rng.lognormvariate(3.2, 1.6)))),
            *(citation(rng, source) for source in sources),
        ]
        board = make_board(self.seed, id, game.id)
        rules = self.prose(rng, min(800, 1 + int(rng.lognormvariate(2.2, 1.9))))
        return Evidence(
            id=id,
            type=rng.choices(list(TYPE_PERCENTAGES), list(TYPE_PERCENTAGES.values()))[0],
            game=game,
            earliest=earliest,
            latest=latest,
            points=rng.choices(self.sites, cum_weights=self.site_weights, k=point_count),
            area=None if point_count else self.any_area(rng),
            board=board,
            rules=f"{board.sentence()} {rules}" if board else rules,
            content=" ".join(passages),
            tags={
                name: rng.sample(values, rng.choice((1, 1, 2)))
                for name, (share, values) in TAGS.items()
                if rng.random() < share
            },
            sources=sources,
        )


def years(rng: Random, heyday: int) -> tuple[int | None, int | None]:
    start = min(2000, int(rng.gauss(heyday, 250)))
    end = min(2020, start + int(rng.expovariate(1 / 150)))
    # There is no year 0.
    earliest, latest = start or 1, end or 1
    known = [(earliest, latest), (None, None), (earliest, None), (None, latest)]
    return rng.choices(known, (86, 11, 2, 1))[0]


def citation(rng: Random, source: Source) -> str:
    page = rng.randint(1, 400)
    pages = rng.choice((f"{page}", f"{page}-{page + 3}", f"{page}, pl. {rng.randint(1, 60)}"))
    return f"{source.surname} {source.year}: {pages}."
