"""Varied requests of a made-up archive, each with a test of its answer.

A search is built from a record that it must find, so that none is rightly empty.
"""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any
from urllib.parse import urlencode

from harness import Request
from made_up import Evidence, Point, World
from made_up_boards import Board

API = "/api/v1"
PER_PAGE = 20
EARTH_RADIUS_KM = 6371
TABLE_SORTS = ("-id", "-name", "type", "-date", "place")


@dataclass(frozen=True)
class Search:
    parameters: dict[str, str | int]
    fits: Callable[[Any], bool] = lambda _item: True

    def at(self, path: str) -> str:
        return f"{path}?{urlencode(self.parameters)}".removesuffix("?")

    def is_highlighted_in(self, body: bytes) -> bool:
        return "q" not in self.parameters or b"<mark>" in body


def km_between(one: Point, other: Point) -> float:
    lat1, lon1, lat2, lon2 = map(math.radians, (*one, *other))
    across = math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * math.asin(math.sqrt(math.sin((lat2 - lat1) / 2) ** 2 + across))


def has_point_near(item: Any, centre: Point, km: float) -> bool:
    # The margin allows for rounding, and for another figure of the Earth.
    return any(km_between(centre, (at["lat"], at["lon"])) < km * 1.01 for at in item["points"])


def list_json(search: Search) -> Request:
    def is_right(body: bytes) -> bool:
        found = json.loads(body)
        is_full = 0 < len(found["items"]) == min(PER_PAGE, found["total"])
        return is_full and search.is_highlighted_in(body) and all(map(search.fits, found["items"]))

    return Request(search.at(f"{API}/evidence"), is_right)


def list_page(search: Search) -> Request:
    def is_right(body: bytes) -> bool:
        return b'class="hit evidence"' in body and search.is_highlighted_in(body)

    return Request(search.at("/evidence"), is_right)


def map_json(search: Search) -> Request:
    # Parsing megabytes of points would keep the client busier than the server.
    return Request(search.at(f"{API}/map"), lambda body: body.startswith(b'{"points":[{'))


def map_page(search: Search) -> Request:
    def is_right(body: bytes) -> bool:
        return b'<figure class="map' in body and bool(re.search(rb">[1-9][\d,]* evidence r", body))

    return Request(search.at("/map"), is_right)


def summary(route: str, search: Search, **more: str) -> Request:
    """A page of first attestations or of sources, as JSON if the route is the API's."""

    def is_right(body: bytes) -> bool:
        if not route.startswith(API):
            return b'<th scope="row">' in body or b'class="bibliography cited"' in body
        found = json.loads(body)
        # The records of a narrow search may all lie at sea, or list no source.
        left_out = found.get("ungrouped", found.get("unsourced"))
        return len(found["items"]) == min(100, found["total"]) and found["total"] + left_out > 0

    return Request(Search(search.parameters | more).at(route), is_right)


def table_page(search: Search, sort: str) -> Request:
    path = Search(search.parameters | {"view": "table", "sort": sort}).at("/evidence")
    return Request(path, lambda body: b'<th scope="row">' in body)


class Workload:
    def __init__(self, world: World) -> None:
        self.world = world
        self.rng = Random(world.seed)

    def kinds(self) -> dict[str, Callable[[], Request]]:
        def request(form: Callable[[Search], Request], search: Callable[[], Search]) -> Request:
            return form(search())

        lists = {
            "Search": self.words,
            "Tags": self.tags,
            "Period": self.period,
            "Area": self.area,
            "Radius": self.radius,
            "Board": self.board,
            "Deep paging": self.deep_page,
        }
        kinds: dict[str, Callable[[], Request]] = {
            "Record, JSON": partial(self.record, API),
            "Record, page": partial(self.record, ""),
        }
        for name, search in lists.items():
            kinds[f"{name}, JSON"] = partial(request, list_json, search)
            kinds[f"{name}, page"] = partial(request, list_page, search)
        return kinds | {
            "First attestations by game, JSON": lambda: summary(f"{API}/attestations", self.any()),
            "First attestations by game, page": lambda: summary("/attestations", self.any()),
            "First attestations by country, JSON": lambda: summary(
                f"{API}/attestations", self.any(), by="country"
            ),
            "Bibliography, JSON": lambda: summary(f"{API}/bibliography", self.any()),
            "Bibliography, page": lambda: summary("/bibliography", self.any()),
            "Table, page": lambda: table_page(self.any(), self.rng.choice(TABLE_SORTS)),
            "Identify, JSON": partial(self.identify, API),
            "Identify, page": partial(self.identify, ""),
            "Parallels, JSON": partial(self.parallels, API),
            "Parallels, page": partial(self.parallels, ""),
            "Map of a search, JSON": partial(request, map_json, self.mappable),
            "Map of a search, page": partial(request, map_page, self.mappable),
            "Map of everything, JSON": partial(request, map_json, self.everything),
            "Map of everything, page": partial(request, map_page, self.view),
        }

    def example(self) -> Evidence:
        """A record that has something for every kind of search to find."""
        while True:
            record = self.world.evidence(self.rng.choice(self.world.ids))
            if record.points and record.tags and record.earliest and record.latest:
                return record

    def record(self, prefix: str) -> Request:
        record = self.world.evidence(self.rng.choice(self.world.ids))
        opening = record.content.partition(".")[0].encode()
        return Request(f"{prefix}/evidence/DLP.Evidence.{record.id}", lambda body: opening in body)

    def words(self) -> Search:
        words = list(dict.fromkeys(re.findall(r"\b[a-zé]{3,}\b", self.example().content)))
        query = " ".join(self.rng.sample(words, min(len(words), self.rng.randint(1, 2))))
        return Search({"q": query})

    def tags(self) -> Search:
        record = self.example()
        tags = {name: self.rng.choice(values) for name, values in record.tags.items()}
        parameters: dict[str, str | int] = {**tags}
        if self.rng.random() < 0.5:
            parameters["type"] = record.type
        return Search(parameters, lambda item: all(tags[k] in item["tags"][k] for k in tags))

    def period(self) -> Search:
        record = self.example()
        assert record.earliest and record.latest
        start = record.earliest - self.rng.randrange(300) or -1
        end = record.latest + self.rng.randrange(300) or 1

        def overlaps(item: Any) -> bool:
            years = item["date"]
            return bool((years["earliest"] or start) <= end and (years["latest"] or end) >= start)

        dating = self.rng.choice(("possibly", "certainly"))
        return Search({"from": start, "to": end, "dating": dating}, overlaps)

    def area(self) -> Search:
        while not (area := self.world.evidence(self.rng.choice(self.world.ids)).area):
            pass
        # No corner of the outline is as far as this from its centre.
        km = math.radians(area.radius_degrees * 1.3) * EARTH_RADIUS_KM
        return Search(
            {"area": area.name},
            lambda item: bool(item["areas"]) or has_point_near(item, area.centre, km),
        )

    def radius(self) -> Search:
        lat, lon = centre = self.example().points[0]
        km = self.rng.choice((10, 50, 200, 500, 2000))
        parameters: dict[str, str | int] = {"near": f"{lat:.5f},{lon:.5f}", "radius_km": km}
        return Search(parameters, lambda item: has_point_near(item, centre, km))

    def find(self) -> tuple[Evidence, Board]:
        while not (board := (record := self.example()).board):
            pass
        return record, board

    def board(self) -> Search:
        record, board = self.find()
        choices: list[dict[str, str | int]] = [{"shape": board.shape}]
        if board.size:
            choices.append({"board": "{1}x{0}".format(*board.size)})
        if board.marks:
            choices.append({"marks": ",".join(map(str, board.marks))})
        parameters = self.rng.choice(choices)
        if self.rng.random() < 0.5:
            parameters["board_match"] = "possibly"
        if self.rng.random() < 0.3:
            parameters["from"] = record.earliest or 1
        return Search(parameters, lambda item: item["board"] is not None)

    def identify(self, prefix: str) -> Request:
        record, board = self.find()
        parameters: dict[str, str | int] = {"board": board.description}
        if board.size and self.rng.random() < 0.5:
            # A marked corner, which is laid on every marked board that is large enough.
            parameters = {"board": "2x3", "broken": "top,left", "cell.2.2": "marked"}
        elif board.marks:
            parameters["marks"] = ",".join(map(str, board.marks))
        if self.rng.random() < 0.7:
            near = "{:.5f},{:.5f}".format(*record.points[0])
            parameters |= {"near": near, "from": record.earliest or 1, "to": record.latest or 1}
        sign = b'"parallels":[{' if prefix else b'class="candidate"'
        return Request(Search(parameters).at(f"{prefix}/identify"), lambda body: sign in body)

    def parallels(self, prefix: str) -> Request:
        # A rare board may have none.
        while (found := self.find())[1].shape == "grid" and found[1].size != (3, 10):
            pass
        sign = b'"reasons":["' if prefix else b'<p class="meta why">It '
        path = f"{prefix}/evidence/DLP.Evidence.{found[0].id}/parallels"
        return Request(path, lambda body: sign in body)

    def deep_page(self) -> Search:
        last = len(self.world.ids) // PER_PAGE
        sort = self.rng.choice(("id", "name", "date", "-date"))
        return Search({"sort": sort, "page": self.rng.randint(last // 2, last)})

    def game(self) -> Search:
        return Search({"game": f"DLP.Games.{self.example().game.id}"})

    def mappable(self) -> Search:
        return self.rng.choice((self.words, self.game, self.tags, self.period, self.radius))()

    def any(self) -> Search:
        return self.rng.choice((self.mappable, self.everything))()

    def everything(self) -> Search:
        return Search({})

    def view(self) -> Search:
        lat, lon = self.example().points[0]
        view = f"{lat:.3f},{lon:.3f},{self.rng.choice((5, 20, 90, 360))}"
        return Search({"view": view, "colour": self.rng.choice(("type", "date"))})
