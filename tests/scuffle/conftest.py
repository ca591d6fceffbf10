import pytest

from tests.support import typed_fight


@pytest.fixture
def duel():
    """Sword and Axe on typed dice. Ada punches at A 46 and Bo at A 36; both have D 10 and 10 health."""
    return typed_fight("sword-and-axe", Ada={"a": 40, "dx": 12, "amr": 6, "ws": 3, "ftl": 5}, Bo={"amr": 6})
