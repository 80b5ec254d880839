"""An edition's deposit, as other projects' validators read it."""

import hashlib
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

import frictionless


def test_validators_accept_a_deposit(archive, tmp_path):
    subprocess.run([*archive.command, "edition", "create", "2027.10"], check=True)
    with urlopen(f"{archive.address}/editions/2027.10/deposit.zip") as answer:
        zipfile.ZipFile(io.BytesIO(answer.read())).extractall(tmp_path)

    cffconvert = Path(sys.executable).with_name("cffconvert")
    subprocess.run([cffconvert, "--validate"], cwd=tmp_path, check=True)
    zenodo = subprocess.check_output([cffconvert, "--format", "zenodo"], cwd=tmp_path)
    assert json.loads(zenodo)["version"] == "2027.10"

    report = frictionless.validate(str(tmp_path / "datapackage.json"))
    assert report.valid, report.flatten(["type", "message"])[:5]
    rows = {task.name: task.stats.get("rows") for task in report.tasks}
    assert rows["evidence.csv"] == len(archive.records)

    lines = (tmp_path / "SHA256SUMS").read_text().splitlines()
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "SHA256SUMS"]
    assert sorted(lines) == sorted(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(tmp_path)}"
        for path in files
    )
    lines = (tmp_path / "evidence.jsonl").read_text().splitlines()
    assert [json.loads(line) for line in lines] == archive.records

    with (tmp_path / "rules/cab-e-quinal.rules").open("a") as file:
        file.write("\n")
    assert not frictionless.validate(str(tmp_path / "datapackage.json")).valid
