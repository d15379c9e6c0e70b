"""`migrate` may find no example for a new message, but the error index needs one."""

import tomllib

from projects import CHECKOUT


def test_every_message_has_an_example():
    files = sorted(CHECKOUT.glob("snippets/messages/*.toml"))
    assert files
    for file in files:
        assert "example" in tomllib.loads(file.read_text(encoding="utf-8-sig")), file
