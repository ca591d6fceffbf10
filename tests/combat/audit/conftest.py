from tests.scuffle.evidence.conftest import _repeatable_keys, system  # noqa: F401
