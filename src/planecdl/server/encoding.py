"""Pictures that arrive as text."""

import base64


def from_base64(text: str) -> bytes:
    """The bytes in base64 or in a `data:` URL, which may be wrapped over lines. Raises `ValueError` for other text."""
    encoded = text.partition(",")[2] if text.startswith("data:") else text
    return base64.b64decode(encoded.encode().translate(None, b" \t\r\n"), validate=True)
