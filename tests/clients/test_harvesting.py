"""OAI-PMH, through the Sickle client."""

import time
from urllib.request import urlopen

import httpx
import pytest
from lxml import etree
from sickle import Sickle, oaiexceptions
from sickle.iterator import OAIResponseIterator

NAMESPACE = "oai:127.0.0.1:"
OAI = "{http://www.openarchives.org/OAI/2.0/}"


def ids(items):
    return sorted(item.identifier.removeprefix(NAMESPACE) for item in items)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_harvest_has_every_record_once(archive, method):
    sickle = Sickle(f"{archive.address}/oai", http_method=method)
    harvested = list(sickle.ListRecords(metadataPrefix="oai_dc", ignore_deleted=True))
    assert ids(one.header for one in harvested) == sorted(one["id"] for one in archive.records)
    by_id = {one.header.identifier.removeprefix(NAMESPACE): one for one in harvested}
    sets = {one.setSpec: one.setName for one in sickle.ListSets()}
    for record in archive.records:
        one = by_id[record["id"]]
        assert one.header.setSpecs == [record["game"]["id"]]
        assert one.metadata["subject"] == [sets[record["game"]["id"]]]
        assert record["id"] in one.metadata["identifier"]
        date = record["date"]
        is_one_year_ce = date["earliest"] == date["latest"] and (date["earliest"] or 0) > 0
        assert ("date" in one.metadata) == is_one_year_ce


def test_one_record_and_the_repository_are_described(address, awkward):
    sickle = Sickle(f"{address}/oai")
    identity = sickle.Identify()
    assert (identity.baseURL, identity.protocolVersion) == (f"{address}/oai", "2.0")
    assert identity.deletedRecord == "persistent"
    identifier = f"{NAMESPACE}DLP.Evidence.1"
    formats = sickle.ListMetadataFormats(identifier=identifier)
    assert [one.metadataPrefix for one in formats] == ["oai_dc"]
    record = sickle.GetRecord(identifier=identifier, metadataPrefix="oai_dc")
    assert record.header.datestamp >= identity.earliestDatestamp
    assert record.metadata["description"][0].split() == awkward.split()
    assert record.metadata["coverage"] == ["44 BCE – 79 CE"]
    urlopen(record.metadata["identifier"][0]).close()


def test_a_harvest_by_date_and_set_brings_changes_and_deletions(writable):
    address, token = writable
    sickle = Sickle(f"{address}/oai")
    api = httpx.Client(base_url=f"{address}/api/v1", headers={"Authorization": f"Bearer {token}"})

    def listed(**arguments):
        return list(sickle.ListIdentifiers(metadataPrefix="oai_dc", **arguments))

    def next_second():
        time.sleep(1)
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())

    everything = ids(listed())
    last = max(one.datestamp for one in listed())
    assert ids(listed(**{"from": "2020-01-01", "until": last[:10]})) == everything
    since = next_second()
    with pytest.raises(oaiexceptions.NoRecordsMatch):
        listed(**{"from": since})

    anyhow = {"If-Match": "*"}
    api.patch("evidence/1470", json={"confidence": 5}, headers=anyhow).raise_for_status()
    api.delete("evidence/9001?reason=Twice", headers=anyhow).raise_for_status()
    changed = ["DLP.Evidence.1470", "DLP.Evidence.9001"]
    assert ids(listed(**{"from": since})) == changed
    assert ids(listed(until=last)) == [id for id in everything if id not in changed]
    [gone] = sickle.ListRecords(metadataPrefix="oai_dc", set="DLP.Games.9101", **{"from": since})
    assert gone.deleted and gone.xml.find(f"{OAI}metadata") is None

    # A record's title has its game's name.
    since = next_second()
    api.patch("games/9101", json={"name": "Flagstones"}, headers=anyhow).raise_for_status()
    live = [one for one in listed(set="DLP.Games.9101") if not one.deleted]
    assert ids(listed(**{"from": since})) == ids(live)


def test_a_token_keeps_the_selection_and_outlasts_a_write(writable, quinal, tmp_path):
    address, _ = writable

    def add(name, count):
        rows = "".join(f"Slabs,{name} {number}\n" for number in range(count))
        (tmp_path / f"{name}.csv").write_text(f"game,content\n{rows}")
        quinal("import", tmp_path / f"{name}.csv")

    add("early", 230)
    arguments = {"metadataPrefix": "oai_dc", "set": "DLP.Games.9101"}
    before = ids(Sickle(f"{address}/oai").ListIdentifiers(**arguments))
    harvested, tokens = [], []
    for part in Sickle(f"{address}/oai", iterator=OAIResponseIterator).ListIdentifiers(**arguments):
        harvested += [one.text.removeprefix(NAMESPACE) for one in part.xml.iter(f"{OAI}identifier")]
        tokens.append(next(part.xml.iter(f"{OAI}resumptionToken")).text)
        assert {one.text for one in part.xml.iter(f"{OAI}setSpec")} == {"DLP.Games.9101"}
        add(f"late-{len(tokens)}", 5)
    assert len(tokens) == 3 and tokens[-1] is None
    assert len(set(harvested)) == len(harvested) and set(before) <= set(harvested)


@pytest.mark.parametrize(
    "query, code",
    [
        ("", "badVerb"),
        ("verb=%3C%01", "badVerb"),
        ("verb=Identify&verb=Identify", "badVerb"),
        ("verb=Identify&set=a", "badArgument"),
        ("verb=ListRecords", "badArgument"),
        ("verb=ListRecords&metadataPrefix=oai_dc&metadataPrefix=oai_dc", "badArgument"),
        ("verb=ListRecords&metadataPrefix=oai_dc&resumptionToken=a", "badArgument"),
        ("verb=ListRecords&metadataPrefix=oai_dc&from=2026-02-30", "badArgument"),
        ("verb=ListRecords&metadataPrefix=oai_dc&from=2026", "badArgument"),
        ("verb=ListRecords&metadataPrefix=oai_dc&from=2026-01-02&until=2026-01-01", "badArgument"),
        (
            "verb=ListRecords&metadataPrefix=oai_dc&from=2026-01-01&until=2099-01-01T00:00:00Z",
            "badArgument",
        ),
        ("verb=ListRecords&metadataPrefix=marc21", "cannotDisseminateFormat"),
        ("verb=ListRecords&metadataPrefix=oai_dc&set=none", "noRecordsMatch"),
        ("verb=ListRecords&resumptionToken=%22%3C", "badResumptionToken"),
        ("verb=ListSets&resumptionToken=a", "badResumptionToken"),
        ("verb=ListMetadataFormats&identifier=a%22%3C%01", "idDoesNotExist"),
        (
            f"verb=GetRecord&metadataPrefix=oai_dc&identifier={NAMESPACE}DLP.Games.9101",
            "idDoesNotExist",
        ),
    ],
)
def test_a_bad_request_gets_its_code(address, query, code):
    with urlopen(f"{address}/oai?{query}") as answer:
        root = etree.parse(answer).getroot()
    assert root.find(f"{OAI}error").get("code") == code
    is_echoed = bool(root.find(f"{OAI}request").attrib)
    assert is_echoed == (code not in ("badVerb", "badArgument"))
