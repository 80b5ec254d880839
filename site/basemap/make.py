"""Writes features.json from Natural Earth's shapefiles. README.md says how to run it."""

import json
import sys
from pathlib import Path

import shapefile
import shapely
from shapely.geometry import shape

# In degrees: how far a simplified line may stray, and the unit of its coordinates.
TOLERANCE = 0.012
UNIT = 0.005
MOST_ANCHORS = 9
GRID = 24
# Maps leave out Antarctica.
SOUTHERN_LIMIT = -60


def read(name):
    """Each feature's attributes and geometry, the most prominent first."""
    (path,) = Path(sys.argv[1]).rglob(f"ne_50m_{name}.shp")
    features = [
        ({key.lower(): value for key, value in one.record.as_dict().items()}, shape(one.shape))
        for one in shapefile.Reader(path)
        if one.shape.points
    ]
    return sorted(features, key=lambda feature: feature[0]["min_label"])


def steps(line):
    """East and north in turn: the first corner, and then the step to each next one."""
    corners = [(round(x / UNIT), round(y / UNIT)) for x, y in line.simplify(TOLERANCE).coords]
    pairs = zip([(0, 0), *corners], corners)
    return [step for (a, b), (x, y) in pairs for step in (x - a, y - b)]


def rivers():
    for facts, geometry in read("rivers_lake_centerlines"):
        own, english = facts["name"], facts["name_en"].removesuffix(" River")
        if facts["featurecla"] == "Canal" or "Canal" in own:
            continue
        # Two English names are cut short, as "Grande" and "Syr Dar".
        name = own if own in ("Rio Grande", "Syr Darya") else english
        for line in shapely.get_parts(shapely.line_merge(geometry)):
            yield {
                "name": " ".join(name.split()) if facts["featurecla"] == "River" else "",
                "zoom": facts["min_zoom"],
                "steps": steps(line),
            }


def lakes():
    for facts, geometry in read("lakes"):
        if facts["featurecla"] != "Reservoir":
            for polygon in shapely.get_parts(geometry):
                yield {"name": "", "zoom": facts["min_zoom"], "steps": steps(polygon.exterior)}


def anchors(geometry, first=None):
    """Where a name may stand, the best first, each with its distance from the edge."""
    parts = shapely.get_parts(geometry)
    polygon = min(parts, key=first.distance) if first else max(parts, key=lambda part: part.area)
    west, south, east, north = polygon.bounds
    grid = [
        shapely.Point(west + (east - west) * x / GRID, south + (north - south) * y / GRID)
        for x in range(1, GRID)
        for y in range(1, GRID)
    ]
    edge = polygon.boundary
    chosen = [first] if first else []
    for point in sorted(filter(polygon.contains, grid), key=edge.distance, reverse=True):
        if all(point.distance(other) > polygon.area**0.5 / 5 for other in chosen):
            chosen.append(point)
    return [
        [round(value, 2) for value in (point.x, point.y, edge.distance(point))]
        for point in chosen[:MOST_ANCHORS]
    ]


def countries():
    for facts, geometry in read("admin_0_countries"):
        if facts["label_y"] > SOUTHERN_LIMIT:
            yield {
                "name": facts["name"],
                "zoom": facts["min_label"],
                "anchors": anchors(geometry, shapely.Point(facts["label_x"], facts["label_y"])),
            }


def seas():
    for facts, geometry in read("geography_marine_polys"):
        if facts["featurecla"] not in ("river", "reef") and geometry.centroid.y > SOUTHERN_LIMIT:
            name = facts["name_en"]
            yield {"name": name, "zoom": facts["min_label"], "anchors": anchors(geometry)}


features = {"unit": UNIT}
features |= {layer.__name__: list(layer()) for layer in (rivers, lakes, countries, seas)}
Path(__file__).with_name("features.json").write_text(
    json.dumps(features, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8"
)
