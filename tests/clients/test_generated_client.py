"""Every operation, called through a client that openapi-python-client makes from the document."""

import importlib
import io
import json
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import attrs
from PIL import Image

RULES = """reconstruction made-up
extends cab-e-quinal
title "Made up"
summary "A copy."
game DLP.Games.625
"""


def generate(address, folder):
    (folder / "settings.json").write_text('{"post_hooks": []}')
    command = [
        Path(sys.executable).with_name("openapi-python-client"),
        "generate",
        f"--url={address}/api/openapi.json",
        "--config=settings.json",
        "--meta=none",
        "--output-path=quinal_client",
        "--fail-on-warning",
    ]
    subprocess.run(command, cwd=folder, check=True)


def untyped_members(parsed):
    """The members of an answer that the client's classes have no attribute for."""
    if isinstance(parsed, list):
        return [name for item in parsed for name in untyped_members(item)]
    if not attrs.has(type(parsed)):
        return []
    members = attrs.asdict(parsed, recurse=False)
    others = members.pop("additional_properties", {})
    # A class with no attributes stands for a map.
    own = list(others) if members else []
    return own + untyped_members([*members.values(), *others.values()])


def test_every_answer_is_parsed_whole(writable, quinal, tmp_path, monkeypatch):
    address, token = writable
    generate(address, tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    from quinal_client import AuthenticatedClient, models
    from quinal_client.types import File

    client = AuthenticatedClient(address, token)
    with urlopen(f"{address}/api/openapi.json") as answer:
        paths = json.load(answer)["paths"].values()
    tags = {one["operationId"]: one["tags"][0] for path in paths for one in path.values()}
    called = set()

    def call(name, *arguments, status=None, **parameters):
        called.add(name)
        module_name = "map_" if name == "map" else name
        module = importlib.import_module(f"quinal_client.api.{tags[name]}.{module_name}")
        answer = module.sync_detailed(*arguments, client=client, **parameters)
        assert answer.status_code in ([status] if status else [200, 201]), answer.content
        if status != 204:
            assert answer.parsed is not None, name
            assert answer.parsed.to_dict() == json.loads(answer.content), name
            assert untyped_members(answer.parsed) == [], name
        return answer.parsed

    assert "DLP.Evidence.9001" in [one.id for one in call("list_evidence", q="limestone").items]
    assert call("evidence", "1470").date.earliest == 1283
    assert call("evidence", "404", status=404).title == "Not Found"
    for name in ("list_evidence", "search", "games", "rulesets", "sources", "areas"):
        assert call(name).items
    assert call("attestations", by="game").items[0].earliest.title
    assert call("bibliography").items[0].records
    for name in ("map", "timeline", "reconstructions", "concepts", "coverage"):
        call(name)
    for name, key in [
        ("game", "9101"),
        ("ruleset", call("rulesets").items[0].id),
        ("source", "9301"),
        ("citations", "9301"),
        ("area", "Testland"),
        ("namesakes", "Slabs"),
        ("history", "DLP.Evidence.1"),
        ("reconstruction", "cab-e-quinal"),
    ]:
        call(name, key)
    call("suggestions", q="sl")
    quinal("edition", "create", "first")
    assert call("list_editions").items[0].name == "first"
    call("changes", "DLP.Evidence.1", 1)
    call("comparison", arm=["cab-e-quinal", "cab-e-quinal:first=2"], games=2)
    call("differences", a="cab-e-quinal", b="cab-e-quinal:hit_piece=start")
    call("plays", "cab-e-quinal", body=models.PlaysRequest(roll=[6, 3, 1]))

    png = io.BytesIO()
    Image.new("RGB", (4, 3)).save(png, "PNG")
    image = call("upload_image", body=File(io.BytesIO(png.getvalue()))).image
    call("import_spreadsheet", body=File(io.BytesIO(b"game,date\nSlabs,44 BC\n")))
    finds = b"game,content,board\nSlabs,One,3x17\nSlabs,Two,3x17\n"
    call("import_spreadsheet", body=File(io.BytesIO(finds)))
    nearest = call("identify", board="3x17").items[0].parallels[0]
    assert call("parallels", nearest.id).items[0].reasons
    pictured = {
        "game": {"name": "Slabs"},
        "type": "Artifact",
        "content": "A board.",
        "illustrations": [{"image": image}],
    }
    for kind, model, added, edited in [
        ("evidence", models.EvidenceEdit, pictured, {"content": "A slab."}),
        ("game", models.GameEdit, {"name": "Counters"}, {"name": "Markers"}),
        ("source", models.SourceEdit, {"text": "A book."}, {"text": "A tome."}),
        ("reconstruction", models.RuleText, {"text": RULES}, {"text": RULES.replace("A", "My")}),
    ]:
        id = call(f"add_{kind}", body=model.from_dict(added)).id
        key = "made-up" if kind == "reconstruction" else id
        if kind == "evidence":
            call("manifest", id)
        call(f"edit_{kind}", key, body=model.from_dict(edited), if_match="*")
        call("revert", id, body=models.Reversion(1), if_match="*")
        call(f"withdraw_{kind}", key, reason="A test", if_match="*", status=204)

    assert call("list_places", q="kour").items == []
    age = {"name": "Slab Age", "from": -200, "to": -100, "source": "A book."}
    id = call("add_period", body=models.NamedPeriod.from_dict(age)).id
    call("edit_period", id, body=models.EditPeriodBody.from_dict({"to": -50}), if_match="*")
    assert call("get_period", id).to == -50
    assert id in [one.id for one in call("list_periods").items]
    assert len(call("period_history", id).items) == 2

    assert call("edition_changes", from_="first").items[0].summary
    assert call("list_evidence", edition="first").total < call("list_evidence").total

    assert called == set(tags)
