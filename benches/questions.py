"""Searches by family, country, named place and named period, with and without exclusions.

Made-up records fall in whichever countries their points do, so the values are taken from the archive.
"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from harness import Client, Request
from made_up import World
from workload import API, Search, has_point_near, list_json, list_page

# About as many as Pleiades has.
PLACES = 41_000


def gazetteer_of(world: World, folder: Path) -> Path:
    """Place N is called "Site N", and lies at one of the world's sites."""
    path = folder / "pleiades-places.csv"
    with path.open("w") as out:
        out.write("id,title,reprLat,reprLong\n")
        for number in range(PLACES):
            lat, lon = world.sites[number % len(world.sites)]
            out.write(f"{number},Site {number},{lat},{lon}\n")
    return path


class Questions:
    def __init__(self, world: World, client: Client) -> None:
        self.world = world
        self.rng = Random(world.seed)

        def get(path: str) -> Any:
            return json.loads(client.get(path))

        everything = get(f"{API}/evidence")
        self.values = {
            name: [one["value"] for one in facet if one["count"] < everything["total"]]
            for name, facet in everything["facets"].items()
        }
        names = [period["name"] for period in get(f"{API}/periods")["items"]]
        self.periods = [
            n for n in names if get(Search({"period": n}).at(f"{API}/evidence"))["total"]
        ]

    def kinds(self) -> dict[str, Callable[[], Request]]:
        def request(form: Callable[[Search], Request], search: Callable[[], Search]) -> Request:
            return form(search())

        lists: dict[str, Callable[[], Search]] = {
            "Category": partial(self.facet, "category"),
            "Concept": partial(self.facet, "concept"),
            "Country": partial(self.facet, "country"),
            "Continent": partial(self.facet, "continent"),
            "Named place": self.place,
            "Named period": self.period,
            "Without": self.without,
        }
        kinds: dict[str, Callable[[], Request]] = {"Places as one types": self.suggestions}
        for name, search in lists.items():
            kinds[f"{name}, JSON"] = partial(request, list_json, search)
            kinds[f"{name}, page"] = partial(request, list_page, search)
        return kinds

    def facet(self, name: str) -> Search:
        value = self.rng.choice(self.values[name])
        if member := {"country": "countries", "continent": "continents"}.get(name):
            return Search({name: value}, lambda item: value in item["modern_place"][member])
        return Search({name: value})

    def place(self) -> Search:
        number, km = PLACES, self.rng.choice((10, 50, 500))
        while number >= PLACES:
            if points := self.world.evidence(self.rng.choice(self.world.ids)).points:
                number = self.world.sites.index(points[0])
        parameters: dict[str, str | int] = {"near": f"Site {number}", "radius_km": km}
        return Search(parameters, lambda item: has_point_near(item, points[0], km))

    def period(self) -> Search:
        return Search({"period": self.rng.choice(self.periods)})

    def without(self) -> Search:
        name = self.rng.choice(("type", "category", "country", "continent", "period"))
        value = self.rng.choice(self.periods if name == "period" else self.values[name])
        parameters: dict[str, str | int] = {"without": f"{name}:{value}"}
        return Search(parameters, lambda item: name != "type" or item["type"] != value)

    def suggestions(self) -> Request:
        path = Search({"q": f"site {self.rng.randrange(1, 400)}"}).at(f"{API}/places")
        return Request(path, lambda body: json.loads(body)["total"] == 10)
