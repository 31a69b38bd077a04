"""What a question's clauses come to in CDL, beside a picture or without one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from ...cdl import Call, Number, Symbol, canonical
from ...cdl.syntax import walk
from ...errors import InputError
from ...geometry.diagram import Diagram
from ..conversion import with_pi
from ..orientation import contradicts_picture
from ..text import Prepared
from ..unresolved import Contradicted, Unresolved
from .clauses import Clause
from .forms import has
from .meanings import Context, Fact
from .meanings.keywords import pair_by_picture
from .meanings.positions import adjacent_angles
from .meanings.quantities import radians_as_degrees, to_rounding
from .meanings.unnamed_parts import name_sides, sum_angles
from .referents import NO_PICTURE, Referents
from .units import Units

_MOTIONS = ("Fold", "Reflect", "Rotate", "Translate", "MapsPoint", "Maps", "Obtained")


@dataclass(frozen=True)
class Translation:
    """A question as CDL.

    `left_out` holds the clauses that refer to something that could not be singled out, and `unread` those and all else
    that may hold a fact and was not used. `assumptions` has a sentence for each thing that was taken from convention or
    from how the drawing looks. `evidence` counts what makes the reading doubtful:

        words_skipped   words that no rule read           unknown_words   those of them that are in no word list
        clauses_loose   clauses that were read in part    facts_paired    facts whose subjects the picture picked
        facts_dropped   the entries of `unread`
    """

    facts: tuple[Fact, ...]
    centres: tuple[Fact, ...]
    goal: Call | None
    unit: str | None
    left_out: tuple[str, ...]
    unread: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    evidence: Mapping[str, float] = field(default_factory=dict)


def translate(
    clauses: Sequence[Clause], drawn: Diagram | None, prepared: Prepared, formalgeo_arcs: bool
) -> Translation:
    translator = _Translator(clauses, drawn or NO_PICTURE, prepared, formalgeo_arcs)
    # A line whose letter is not in the picture is known by the points that the question puts on it.
    on_lines = translator.context.on_named_line
    if lines := {name: line for name, on in on_lines.items() if (line := translator.refs.line_through(on))}:
        named = replace(translator.refs.drawn, lines={**lines, **translator.refs.drawn.lines})
        translator = _Translator(clauses, named, prepared, formalgeo_arcs)
    return translator.translation(has_picture=drawn is not None)


class _Translator:
    def __init__(self, clauses: Sequence[Clause], drawn: Diagram, prepared: Prepared, formalgeo_arcs: bool) -> None:
        forms = [clause.form for clause in clauses if clause.form is not None]
        self.refs = Referents(forms, drawn, formalgeo_arcs)
        self._clauses, self._prepared = clauses, prepared
        self._units = Units(drawn.unit, prepared.instructions.unit)
        self.context = Context(self.refs, self._units)
        self._left_out: dict[str, None] = {}
        self._contradicted: set[str] = set()
        self._paired: set[str] = set()
        self._facts_paired = 0
        self._unreliable = False
        # The goal comes last, since its unit depends on the facts.
        goals = [clause for clause in clauses if clause.form is not None and has(clause.form, "Ask", "AskExtremum")]
        self._take([clause for clause in clauses if clause not in goals])
        self._take(goals)
        name_sides(self.context)
        sum_angles(self.context)
        adjacent_angles(self.context)
        radians_as_degrees(self.context)
        self._pair_by_picture()

    def _take(self, clauses: Sequence[Clause]) -> None:
        waiting: dict[Callable[[Context], None], Clause] = {}
        for clause in clauses:
            if not clause.is_read:
                self.context.forget()
            if clause.form is None:
                continue
            known = len(self.context.facts)
            self._try(partial(self.context.clause, clause.form), clause)
            if clause.loose and self.refs.at:  # the words that were skipped may have said something else
                said = self.context.facts[known:]
                kept = [f for f in said if f[0].name == "Equal" or not contradicts_picture(f[0], self.refs.at)]
                self.context.facts[known:] = kept
                self._contradicted |= {clause.text} if kept != said else set()
            waiting = dict.fromkeys(self.context.take_waiting(), clause) | waiting
        for work, clause in waiting.items():
            self._try(partial(work, self.context), clause)

    def _try(self, work: Callable[[], None], clause: Clause) -> None:
        try:
            work()
        except (Unresolved, InputError, ValueError) as error:
            self.context.forget()
            self._left_out[clause.text] = None
            # A name such as △DDC shows a garbled text, and which point goes where decides what the rest means.
            garbled = isinstance(error, InputError | Contradicted)
            self._unreliable |= garbled or has(clause.form or Symbol(""), *_MOTIONS)

    def _pair_by_picture(self) -> None:
        for unclear, run in groupby(self._clauses, lambda clause: clause.loose or clause.text in self._left_out):
            if unclear and self.refs.at:  # a comma in a list may have cut one statement into several clauses
                pieces = list(run)
                keywords, names = [k for c in pieces for k in c.keywords], [n for c in pieces for n in c.names]
                if count := pair_by_picture(self.context, keywords, names):
                    self._facts_paired += count
                    self._paired |= {clause.text for clause in pieces if clause.keywords}

    def _unread(self, clause: Clause, has_picture: bool) -> tuple[str, ...]:
        if clause.skipped is None:
            return (clause.text,) * (clause.form is None)
        if not has_picture or clause.text in self._contradicted:
            return (clause.text,)
        if clause.text in self._paired:
            return ()
        return clause.skipped.fragments

    def translation(self, has_picture: bool) -> Translation:
        facts, goal = tuple(self.context.finish()), None if self._unreliable else self.context.goal
        left_out, unit = tuple(self._left_out), self._units.of(goal)
        skips = [clause.skipped for clause in self._clauses if clause.skipped]
        if "m" in self._units.used and any(Symbol("m") in walk(s) for s in (*(f[0] for f in facts), goal) if s):
            goal, left_out = None, ("m",)  # metres in one place and an unknown in another
        if goal and skips and any(fact[0].name == "Equal" and _gives(fact[0], goal) for fact in facts):
            goal = None  # nobody asks for what they gave, so two things in the text were taken for one
        if goal and (rounding := self._prepared.instructions.rounding):
            goal = to_rounding(goal, rounding)
        if pi := self._prepared.instructions.pi:
            try:
                faces = self.context.faces_measured
                facts = tuple(tuple(with_pi(each, pi, faces) for each in fact) for fact in facts)
                goal = goal and with_pi(goal, pi, faces)
            except Unresolved:
                goal, left_out = None, (f"π = {pi}",)
        unread = [text for clause in self._clauses for text in self._unread(clause, has_picture)]
        unread += [*left_out, *(self._prepared.dropped if not has_picture else ())]
        evidence = {
            "words_skipped": sum(each.words for each in skips),
            "unknown_words": sum(each.unknown for each in skips),
            "clauses_loose": len(skips),
            "facts_paired": self._facts_paired,
            "facts_dropped": len(set(unread)),
        }
        centres, assumptions = tuple(self.context.centres()), tuple(self.context.assumptions)
        return Translation(facts, centres, goal, unit, left_out, tuple(dict.fromkeys(unread)), assumptions, evidence)


def _gives(equation: Call, goal: Call) -> bool:
    if goal.name not in ("Value", "Equal") or not isinstance(equation.args[1], Number):
        return False
    return canonical(Call("Value", equation.args[:1])) == canonical(Call("Value", goal.args[:1]))
