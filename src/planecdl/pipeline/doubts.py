"""Says in words why a reading is doubted."""

from __future__ import annotations

from collections.abc import Mapping

_NOTABLE = -0.4  # in log-odds
_MOST = 3
_OTHER = "Readings like this one are too often wrong."
_PASSED_OVER = "Part of the question was passed over."
_NOT_AS_DRAWN = "The figure that fits this reading looks unlike the one that is drawn."

_DOUBTS = {
    "rival_answers": "Another reading of the problem gives a different answer.",
    "rivals_unanswered": "Other readings of the problem have no answer.",
    "retry_after_conflict": "No figure fits the likeliest reading, so a less likely one was taken.",
    "retry_after_no_answer": "The likeliest reading has no answer, so a less likely one was taken.",
    "equals_no_choice": "The value equals none of the choices.",
    "picked_by_choices": "Only the choices tell this reading from its rivals.",
    "not_positive": "The value is zero or negative.",
    "angle_gap": _NOT_AS_DRAWN,
    "goal_angle_gap": _NOT_AS_DRAWN,
    "length_gap": _NOT_AS_DRAWN,
    "far_from_scale": _NOT_AS_DRAWN,
    "overruled": "The question and the picture give different values for the same thing.",
    "contradicts_picture": "The picture plainly shows something else than the question says.",
    "clauses_unread": _PASSED_OVER,
    "words_skipped": _PASSED_OVER,
    "unknown_words": _PASSED_OVER,
    "clauses_loose": _PASSED_OVER,
    "facts_dropped": _PASSED_OVER,
    "facts_paired": "The picture had to show which parts the question speaks of.",
    "described": "The question was read loosely, as a description of its picture.",
    "picture_ignored": "The words were read without the picture.",
    "text_doubt": "The printed question was hard to read.",
    "unused_values": "A value in the picture was not used.",
    "unused_marks": "A mark in the picture was not used.",
    "illegible_texts": "A text in the picture could not be read.",
    "guessed_points": "A point's letter was guessed.",
    "unlettered_points": "The picture has points with no letter.",
    "by_convention": "The figure was read by a school convention.",
    "missing_points": "The question names points that the picture lacks.",
    "unsure_naming": "The picture's letters could be matched to its points in many ways.",
    "unexplained_ink": "Part of the drawing was not understood.",
    "other_zoom": "The picture was read only at a second try.",
    "turned": "The picture had to be turned.",
    "later_assignment": "The picture's values were not tied to their likeliest parts.",
    "facts_left_out": "The picture's own values and marks were left out.",
}


def doubts_about(origin: str) -> Mapping[str, str]:
    """The evidence that can only count against a reading of this origin, with a sentence for each."""
    if origin != "translator":
        return _DOUBTS
    from ..interpreter.translator import DOUBTS

    return _DOUBTS | DOUBTS


def describe_doubts(terms: Mapping[str, float], origin: str) -> tuple[str, ...]:
    """Sentences for the evidence that lowers the log-odds most. `terms` is what each piece of evidence adds to them."""
    doubts = doubts_about(origin)
    worst = sorted((name for name, term in terms.items() if term < _NOTABLE and name in doubts), key=terms.__getitem__)
    return tuple(dict.fromkeys(doubts[name] for name in worst))[:_MOST] or (_OTHER,)
