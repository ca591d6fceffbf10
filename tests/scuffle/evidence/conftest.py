import secrets
from random import Random

import pytest

from events.systems import SYSTEMS


@pytest.fixture(autouse=True)
def _repeatable_keys(monkeypatch):
    """Fair dice in every respect, but the same on each run."""
    monkeypatch.setattr(secrets, "token_bytes", Random(0).randbytes)


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param
