from tests.scuffle.server.conftest import server, table  # noqa: F401
