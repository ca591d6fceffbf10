"""Applies `skipped.toml`."""

import tomllib
from pathlib import Path

import pytest

SKIPS = tomllib.loads(Path(__file__).with_name("skipped.toml").read_text(encoding="utf-8"))["skip"]


def mark(item):
    for skip in SKIPS:
        if item.originalname in skip.get("tests", ()) or set(item.fixturenames) & set(skip.get("fixtures", ())):
            item.add_marker(pytest.mark.skip(reason=f"{item.originalname}: {skip['reason']}"))
