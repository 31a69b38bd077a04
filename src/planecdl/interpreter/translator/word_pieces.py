"""Cuts words into the pieces that the encoder has embeddings for."""

from __future__ import annotations

from collections.abc import Sequence

# Every vocabulary starts with these, in this order.
MARKS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
UNKNOWN, FIRST, LAST, MASK = range(1, len(MARKS))
_LONGEST_PIECE = 20


class WordPieces:
    """BERT's WordPiece, for words that are already apart and in lower case: the longest piece first, from the left.

    >>> WordPieces([*MARKS, "t", "tri", "##angle"])("triangle")
    [6, 7]
    """

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = tuple(vocabulary)
        self._numbers = {piece: n for n, piece in enumerate(vocabulary)}

    def __call__(self, word: str) -> list[int]:
        found: list[int] = []
        while word:
            mark = "##" if found else ""
            lengths = range(min(len(word), _LONGEST_PIECE), 0, -1)
            if not (length := next((n for n in lengths if mark + word[:n] in self._numbers), 0)):
                return [UNKNOWN]
            found.append(self._numbers[mark + word[:length]])
            word = word[length:]
        return found
