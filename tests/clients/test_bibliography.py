"""The bibliography of a search, read back by parsers that Quinal does not use."""

import json
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from urllib.request import urlopen

import pybtex.database
import pytest
import rispy
from pylatexenc.latex2text import LatexNodes2Text

CSL_STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
  <info><title>Author and year</title><id>short</id></info>
  <citation><layout><group delimiter=" ">
    <names variable="author"><name form="short" and="text"/></names>
    <date variable="issued"><date-part name="year"/></date>
  </group></layout></citation>
</style>"""
TYPES = {
    "book": ("BOOK", "book"),
    "article-journal": ("JOUR", "article"),
    "chapter": ("CHAP", "incollection"),
    "thesis": ("THES", "phdthesis"),
    "document": ("GEN", "misc"),
}


def bibliography(archive, name):
    with urlopen(f"{archive.address}/api/v1/bibliography?format={name}") as response:
        return response.read().decode()


def letters(text):
    return re.sub(r"\W", "", text)


def test_every_format_has_each_source_once_and_the_same_parts(archive):
    listed = {one["id"]: one["text"] for record in archive.records for one in record["sources"]}
    items = json.loads(bibliography(archive, "csl"))
    ris = rispy.loads(bibliography(archive, "ris"))
    bibtex = pybtex.database.parse_string(bibliography(archive, "bibtex"), "bibtex").entries
    assert listed
    assert sorted(item["id"] for item in items) == sorted(listed)
    for item, reference, (key, entry) in zip(items, ris, bibtex.items(), strict=True):
        published = " ".join(listed[item["id"]].split())
        assert reference["id"] == key == item["id"]
        assert (reference["type_of_reference"], entry.type) == TYPES[item["type"]]
        assert reference["notes"][0].endswith(published)
        assert reference["title"] == item["title"]
        title = LatexNodes2Text().latex_to_text(entry.fields["title"])
        assert letters(title) == letters(item["title"])
        assert reference.get("secondary_title") == item.get("container-title")
        authors = item.get("author", [])
        assert len(reference.get("authors", [])) == len(authors)
        assert len(entry.persons.get("author", [])) == len(authors)
        assert len(entry.persons.get("editor", [])) == len(item.get("editor", []))

        # Nothing is said of a work that its entry does not say.
        parts = [item.get(name, "") for name in ("title", "container-title", "publisher", "page")]
        parts += [author.get("family", "") for author in authors] + [reference.get("year", "")]
        assert all(letters(part) in letters(published) for part in parts), published


def test_most_of_dlps_sources_are_divided_for_a_reference_manager(dlp):
    items = json.loads(bibliography(dlp, "csl"))
    assert sum(item["type"] != "document" for item in items) > 0.8 * len(items)

    locale = distribution("citeproc-py").locate_file("citeproc/data/locales/locales-en-US.xml")
    given = json.dumps({"items": items, "style": CSL_STYLE, "locale": locale.read_text()})
    command = ["node", Path(__file__).with_name("citeproc.js")]
    printed = json.loads(subprocess.check_output(command, input=given, text=True))
    assert {"Murray 1951", "Crist, Dunn-Vaturi, and de Voogt 2016"} <= set(printed)


@pytest.mark.parametrize(
    "route, title, page",
    [
        ("games/9101", "Slabs (DLP.Games.9101)", "/games/DLP.Games.9101?revision=1"),
        ("rulesets/9201", "Slabs: Plain Rules", "/rulesets/DLP.GameRulesets.9201?revision=1"),
        ("reconstructions/cab-e-quinal", "Cab e Quinal", "/play/cab-e-quinal?revision=1&rules="),
    ],
)
def test_a_record_that_is_no_evidence_is_cited_by_its_page(address, route, title, page):
    def read(name):
        with urlopen(f"{address}/api/v1/{route}?format={name}") as response:
            return response.read().decode()

    [ris], [csl] = rispy.loads(read("ris")), json.loads(read("csl"))
    [bibtex] = pybtex.database.parse_string(read("bibtex"), "bibtex").entries.values()
    assert ris["title"] == csl["title"] == bibtex.fields["title"].strip("{}")
    assert csl["title"].startswith(title)
    assert ris["urls"] == [csl["URL"]] == [bibtex.fields["url"]]
    assert csl["URL"].startswith(address + page)
    urlopen(csl["URL"]).close()
