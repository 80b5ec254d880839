"""Requests that schemathesis makes from the OpenAPI document."""

import subprocess
import sys
from pathlib import Path

# A schema cannot say which ids, dates and rule files make sense, so valid JSON may be refused.
NOT_CHECKED = "positive_data_acceptance"
SETTINGS = """
# Longer than the server lets any read take, so that a slow machine gets its answer or its refusal.
request-timeout = 120
suppress-health-check = ["too_slow"]

[checks]
# This one cannot be turned off, and is otherwise 10 s.
max_response_time = 120
# It knows neither 412 nor 428 as a refusal.
missing_required_header.expected-statuses = [401, 428]
negative_data_rejection.expected-statuses = ["4xx"]
"""


def test_every_route_answers_as_its_document_says(writable, tmp_path):
    address, token = writable
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{address}/api/openapi.json",
        f"--header=Authorization: Bearer {token}",
        "--checks=all",
        f"--exclude-checks={NOT_CHECKED}",
        "--phases=examples,coverage,fuzzing",
        "--max-examples=15",
        "--seed=1",
    ]
    subprocess.run(command, cwd=tmp_path, check=True)
