"""Join links as QR codes. The web table's tests scan one."""

from tests.scuffle.server.running import problem
from tests.support import bundled


def test_a_code_is_an_image_that_holds_none_of_its_text_as_markup(server):
    response = server.start(bundled("car-wars")).post("/qr-codes", {"text": "<script>李</script>"})
    assert response.headers["content-type"].startswith("image/svg+xml")
    assert "<path" in response.text
    assert "script" not in response.text


def test_a_text_too_long_to_scan_is_refused(server):
    response = server.start(bundled("car-wars")).post("/qr-codes", {"text": "李" * 167})
    assert "500 bytes" in problem(response, 413, "too-large")
