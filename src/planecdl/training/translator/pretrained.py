"""Loads the pretrained encoders, with only the word pieces that geometry questions are likely to need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

import torch

from ...interpreter.translator.inputs import MAX_PIECES, SHOWN_NUMBERS
from ...interpreter.translator.word_pieces import MARKS, WordPieces

_TIMES_TO_KEEP = 2


def _vocabulary(base: str) -> dict[str, int]:
    from transformers import AutoTokenizer

    vocabulary: dict[str, int] = AutoTokenizer.from_pretrained(base).get_vocab()
    return vocabulary


def choose_pieces(base: str, words: Iterable[str], most: int) -> WordPieces:
    """At most so many of a BERT's pieces: letters, those that `words` use again and again, and then the commonest."""
    numbers = _vocabulary(base)
    whole = WordPieces([*MARKS, *(piece for piece in sorted(numbers, key=numbers.__getitem__) if piece[0] != "[")])
    used = Counter(whole.vocabulary[n] for word in words for n in whole(word))
    letters = [piece for piece in whole.vocabulary if len(letter := piece.removeprefix("##")) == 1 and letter.isascii()]
    again = [piece for piece, times in used.most_common() if times >= _TIMES_TO_KEEP]
    # BERT lists its words by how common they are. Digits never reach it, but for those that stand for a number's size.
    common = [piece for piece in whole.vocabulary if len(piece) > 1 and piece.isascii() and piece.isalpha()]
    sizes = [piece for piece in whole.vocabulary if piece in SHOWN_NUMBERS]
    return WordPieces(list(dict.fromkeys([*MARKS, *letters, *sizes, *again, *common]))[:most])


def load_encoder(base: str, word_pieces: WordPieces, dropout: float) -> Any:
    """The BERT that `base` names, in single precision, with embeddings for `word_pieces` alone."""
    from transformers import AutoModel

    settings: dict[str, Any] = {"attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": dropout}
    # On short questions, a CPU trains faster with plain attention than with the fused kernel.
    settings["attn_implementation"] = "sdpa" if torch.cuda.is_available() else "eager"
    encoder = AutoModel.from_pretrained(base, add_pooling_layer=False, dtype=torch.float32, **settings)
    numbers, embeddings = _vocabulary(base), encoder.embeddings
    rows = [numbers.get(piece, numbers["[UNK]"]) for piece in word_pieces.vocabulary]
    embeddings.word_embeddings = _table(embeddings.word_embeddings.weight[rows]).requires_grad_(False)
    embeddings.position_embeddings = _table(embeddings.position_embeddings.weight[: MAX_PIECES + 1])
    return encoder


def _table(rows: torch.Tensor) -> torch.nn.Embedding:
    return torch.nn.Embedding(len(rows), rows.shape[1], _weight=rows.detach().clone())
