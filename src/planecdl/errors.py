"""The errors that are meant for a user's eyes."""


class InputError(ValueError):
    """The input cannot be read. The message is one line that says what is wrong, and where."""


def quote(text: str, limit: int = 100) -> str:
    """Outside text, made fit for a one-line message."""
    text = "".join(c if c.isprintable() else "?" for c in " ".join(text[: 2 * limit].split()))
    return f'"{text}"' if len(text) <= limit else f'"{text[:limit]}…"'
