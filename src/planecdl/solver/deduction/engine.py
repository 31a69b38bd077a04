"""The search: forward chaining from the givens, cheapest fact first, until the goal is derived.

Most derivations only pass values along, one equation with one unknown at a time. Elimination among several equations
runs now and then as the costs rise, and its findings join the same agenda.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass
from functools import cache, partial
from itertools import count

from ...cdl import Call, Node, Points, Problem, call
from ...cdl.syntax import walk
from .checker import claim_of
from .deadline import check_time
from .elimination import SECOND_ROOT, Elimination, Equation, has_second_root
from .facts import Claim, Fact, concluded, instantiate, stated, steps_of
from .matching import Matcher
from .measuring import GOAL
from .notation import STEP, Binding, Case, Rule, Topic
from .polynomial import Polynomial, equation_key, is_constant, variables, with_values, without_common_factor
from .quantities import Quantities
from .rules.algebra import INVERSE_RATIO, SUBSTITUTION
from .scene import newest
from .statements import WEAKER, letters_in, namings, plain
from .step import AUXILIARY, GIVEN

GIVEN_RULE = Rule(GIVEN, "given", "已知")
AUXILIARY_RULE = Rule(AUXILIARY, "construction", "辅助线")
DEFINITION = Rule("definition", "", "")  # of a goal that is a whole expression; it is never a step

_PLACING = ("Collinear", "Cocircular", "IsMidpointOfLine")
_FIRST_ELIMINATION = 2 * STEP
_ELIMINATION_GROWTH = 1.5  # of the cost at which the next elimination runs
_OFF_TOPIC_WEIGHT = STEP
_OFF_TOPIC_DELAY = {Topic.ANGLES: 0, Topic.LENGTHS: 5 * STEP, Topic.ARCS: 10 * STEP, Topic.AREAS: 12 * STEP}
_AWKWARD_ANGLE = 10 * STEP  # the weight of taking an inverse sine or the like that is neither whole nor the answer


@dataclass(slots=True, eq=False)
class _Match:
    """A rule's case on particular points, with the number of its premises that are yet to be derived."""

    rule: Rule
    case: Case
    binding: Binding
    premises: list[Claim]
    missing: int


class Engine:
    """One search in one scene. `banned` holds the keys of claims that the checker would not confirm."""

    def __init__(self, quantities: Quantities, rules: Iterable[Rule], deadline: float, banned: Set[Hashable]) -> None:
        self.quantities, self.scene, self.deadline, self.banned = quantities, quantities.scene, deadline, banned
        self._matcher = Matcher(self.scene, quantities.named, deadline)
        self._agenda: list[tuple[int, int, Fact | Callable[[], None]]] = []
        self._order, self._bits = count(), 0
        self._offered: dict[Hashable, int] = {}
        self._established: dict[Hashable, tuple[Fact, ...]] = {}
        self._sources: dict[int, Fact] = {}
        self._values: dict[int, float] = {}
        self._equations: list[Fact] = []
        self._equations_with: dict[int, list[Fact]] = {}
        self._wanted: dict[Hashable, tuple[Claim, list[_Match]]] = {}
        self._wanted_with: dict[int, list[Claim]] = {}
        self._statements: dict[str, list[tuple[Call, Fact]]] = {}
        self._triggers: dict[str, list[tuple[Rule, Case]]] = {}
        self._givens: dict[Call, Fact] = {}
        self._constructions: dict[Call, Fact] = {}
        self._topics = topics_of(self.scene.problem)
        self._has_news = False
        self._level = float(_FIRST_ELIMINATION)
        self._goal = self._start(rules)

    def search(self, most: float = math.inf) -> Fact | None:
        """The goal's fact, if it has a derivation that weighs less than `most`. A later call goes on from here."""
        while (goal := self._goal()) is None:
            check_time(self.deadline)
            cost = self._agenda[0][0] if self._agenda else math.inf
            if self._has_news and (cost > self._level or cost >= most):
                self._eliminate()
                reached = min(cost, self._agenda[0][0]) if self._agenda else self._level
                self._level = max(self._level, min(reached, 2 * self._level) * _ELIMINATION_GROWTH)
            elif cost >= most:
                return None
            elif isinstance(item := heapq.heappop(self._agenda)[2], Fact):
                self._accept(item)
            else:
                item()
        return goal

    def _start(self, rules: Iterable[Rule]) -> Callable[[], Fact | None]:
        """Put the givens and the rules on the agenda. Returns a function that looks up the goal's fact."""
        problem = self.scene.problem
        for statement in problem.facts:
            self._givens[statement] = self._stating(GIVEN_RULE, (), 0, stated(statement, self.quantities))
            self._accept(self._givens[statement])
        for statement in self.scene.auxiliary:
            self._construction(statement)
        for rule in rules:
            self._take_up_instances(rule)
            delay = 0 if rule.topic in self._topics else _OFF_TOPIC_DELAY[rule.topic]
            self._schedule(rule.weight + delay, partial(self._take_up, rule))
        goal = problem.goal
        assert goal is not None
        if goal.name != "Value":
            claim = stated(claim_of(goal), self.quantities)
            self._want(claim)
            return partial(self._proof_of, claim)
        if not self.quantities.is_plain(goal.args[0]):
            self._accept(self._stating(DEFINITION, (), 0, stated(Call("Equal", (GOAL, goal.args[0])), self.quantities)))
            return partial(self._sources.get, self.quantities.number(GOAL))
        return partial(self._sources.get, self.quantities.number(goal.args[0]))

    def _proof_of(self, claim: Claim) -> Fact | None:
        facts = self._established.get(claim.key)
        if facts is None:
            return None
        if len(facts) == 1 and facts[0].claim and (facts[0].claim.key == claim.key or claim.polynomial is None):
            return facts[0]
        return Fact(SUBSTITUTION, facts, 0, claim, claim.polynomial)

    # The agenda.

    def _schedule(self, cost: int, item: Fact | Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (cost, next(self._order), item))

    def _key(self, fact: Fact) -> Hashable:
        if fact.quantity is not None:
            return fact.quantity
        return fact.claim.key if fact.claim else equation_key(fact.polynomial or {})

    def _offer(self, fact: Fact) -> None:
        key, cost = self._key(fact), fact.cost + fact.weight
        if cost < self._offered.get(key, math.inf) and not (self.banned and identity(fact) in self.banned):
            self._offered[key] = cost
            self._schedule(cost, fact)

    def _accept(self, fact: Fact) -> None:
        key = self._key(fact)
        if key in self._established or key in self._sources:
            return
        self._offered[key] = -1
        fact.steps |= ((1 << fact.weight) - 1) << self._bits
        self._bits += fact.weight
        if fact.quantity is not None:
            self._learn_value(fact.quantity, fact)
            return
        self._establish(key, (fact,))
        if fact.polynomial is not None:
            self._learn_equation(fact, fact.polynomial)
        elif fact.claim:
            self._learn_statement(plain(fact.claim.statement), fact)

    def _stating(self, rule: Rule, premises: tuple[Fact, ...], weight: int, claim: Claim) -> Fact:
        """The fact of a claim, which is a value where it has a bare quantity on one side and a number on the other."""
        fact = Fact(rule, premises, weight, claim, claim.polynomial)
        if claim.polynomial and len(claim.polynomial) <= 2 and len(named := variables(claim.polynomial)) == 1:
            sides = claim.statement.args
            if any(map(is_constant, sides)) and any(map(self.quantities.is_bare, sides)):
                (fact.quantity,) = named
        return fact

    # Values and equations.

    def _learn_value(self, quantity: int, fact: Fact) -> None:
        self._has_news = True
        for known in (quantity, *self.quantities.ratios_of.get(quantity, ())):
            if known not in self._sources:
                self._sources[known], self._values[known] = fact, self.quantities.values[0][known]
                for equation in self._equations_with.pop(known, ()):
                    self._solve(equation)
                for claim in self._wanted_with.pop(known, ()):
                    self._evaluate(claim)
        if (angle := self.quantities[quantity].angle) is not None:
            degrees = self.quantities.values[0][angle]
            is_wanted = self.quantities.measurements.is_goal(degrees)
            weight = STEP if is_wanted or math.isclose(degrees, round(degrees)) else _AWKWARD_ANGLE
            self._offer(Fact(INVERSE_RATIO, (fact,), weight, quantity=angle))

    def _unknowns(self, polynomial: Polynomial) -> list[int]:
        unknowns = []
        for quantity in variables(polynomial):
            if quantity not in self._sources:
                # A sine, cosine or tangent may be named for the first time after its angle is known.
                if (angle := self.quantities[quantity].angle) in self._sources:
                    self._sources[quantity] = self._sources[angle]
                    self._values[quantity] = self.quantities.values[0][quantity]
                else:
                    unknowns.append(quantity)
        return unknowns

    def _value_facts(self, polynomial: Polynomial) -> tuple[Fact, ...]:
        return tuple(self._sources[q] for q in sorted(variables(polynomial)) if q in self._sources)

    def _reduced(self, polynomial: Polynomial) -> Polynomial:
        return without_common_factor(with_values(polynomial, self._values), self.quantities.is_nonzero)

    def _learn_equation(self, fact: Fact, polynomial: Polynomial) -> None:
        if unknowns := self._unknowns(polynomial):
            self._has_news = True
            self._equations.append(fact)
            for quantity in unknowns:
                self._equations_with.setdefault(quantity, []).append(fact)
            self._solve(fact)

    def _solve(self, equation: Fact) -> None:
        """Offer the value of an equation's only unknown."""
        assert equation.polynomial is not None
        if len(unknowns := self._unknowns(equation.polynomial)) == 1:
            reduced = with_values(equation.polynomial, self._values)
            if variables(reduced):
                # A theorem and its arithmetic are one step, which the theorem has paid for.
                weight = 0 if equation.weight else STEP - 1
                weight += SECOND_ROOT * has_second_root(reduced, self.quantities)
                premises = (equation, *self._value_facts(equation.polynomial))
                self._offer(Fact(SUBSTITUTION, premises, weight, polynomial=reduced, quantity=unknowns[0]))

    def _eliminate(self) -> None:
        self._has_news = False
        self._equations = [fact for fact in self._equations if self._unknowns(fact.polynomial or {})]
        equations = []
        for fact in self._equations:
            assert fact.polynomial is not None
            facts = (fact, *self._value_facts(fact.polynomial))
            if variables(reduced := self._reduced(fact.polynomial)):
                equations.append(Equation(reduced, facts, steps_of(facts).bit_count()))
        elimination = Elimination(equations, self.quantities, self.deadline)
        for fact in elimination.consequences():
            check_time(self.deadline)
            self._offer(fact)
        for claim, _ in self._wanted.values():
            if claim.polynomial and (
                proved := elimination.prove(claim, self._reduced(claim.polynomial), self._value_facts(claim.polynomial))
            ):
                self._offer(proved)

    # Rules.

    def _take_up_instances(self, rule: Rule) -> None:
        for givens, conclusion in rule.instances(self.quantities) if rule.instances else ():
            check_time(self.deadline)
            if (claim := concluded(conclusion, self.quantities)) and claim.polynomial != {}:
                premises = [*map(self._givens.__getitem__, givens), *self._drawn([claim], letters_in(conclusion))]
                self._offer(self._stating(rule, tuple(premises), rule.weight, claim))

    def _take_up(self, rule: Rule) -> None:
        for case in rule.cases:
            if case.trigger is None:
                self._try(rule, case, {})
            else:
                self._triggers.setdefault(case.trigger.name, []).append((rule, case))
                for statement, fact in self._statements.get(case.trigger.name, ()):
                    self._schedule(fact.cost + rule.weight, partial(self._trigger, rule, case, statement))

    def _learn_statement(self, statement: Call, fact: Fact) -> None:
        for name in (statement.name, *WEAKER.get(statement.name, ())):
            weaker = Call(name, statement.args)
            key = stated(weaker, self.quantities).key
            if name == statement.name or key not in self._established:
                self._establish(key, (fact,))
                self._statements.setdefault(name, []).append((weaker, fact))
                for rule, case in self._triggers.get(name, ()):
                    self._schedule(fact.cost + rule.weight, partial(self._trigger, rule, case, weaker))

    def _trigger(self, rule: Rule, case: Case, statement: Call) -> None:
        assert case.trigger is not None
        for letters in namings(statement):
            if len(slots := _slots(case.trigger)) == len(letters):
                self._try(rule, case, dict(zip(slots, letters, strict=True)))

    def _try(self, rule: Rule, case: Case, start: Binding) -> None:
        for binding in self._matcher.matches(case.pattern, start):
            check_time(self.deadline)
            premises = []
            for template in case.premises:
                claim = instantiate(template, binding, self.quantities)
                if claim is None:
                    break
                premises.append(claim)
            else:
                match = _Match(rule, case, binding, premises, 0)
                for claim in premises:
                    if not self._want(claim):
                        self._wanted[claim.key][1].append(match)
                        match.missing += 1
                if not match.missing:
                    self._complete(match)

    def _want(self, claim: Claim) -> bool:
        """Whether a claim is established. If not, it is watched from now on."""
        if claim.key not in self._established and claim.key not in self._wanted:
            self._wanted[claim.key] = claim, []
            if claim.polynomial is not None:
                self._has_news = True
                for quantity in self._unknowns(claim.polynomial):
                    self._wanted_with.setdefault(quantity, []).append(claim)
                self._evaluate(claim)
        return claim.key in self._established

    def _evaluate(self, claim: Claim) -> None:
        """Establish an equation all of whose quantities have known values."""
        assert claim.polynomial is not None
        if claim.key not in self._established and not self._unknowns(claim.polynomial):
            self._establish(claim.key, self._value_facts(claim.polynomial))

    def _establish(self, key: Hashable, facts: tuple[Fact, ...]) -> None:
        self._established.setdefault(key, facts)
        for match in self._wanted.pop(key, (None, ()))[1]:
            match.missing -= 1
            if not match.missing:
                self._complete(match)

    def _complete(self, match: _Match) -> None:
        """A match's conclusions wait on the agenda unread, since the search ends before it reaches most."""
        premises = [fact for claim in match.premises for fact in self._established[claim.key]]
        weight = match.rule.weight + _OFF_TOPIC_WEIGHT * (match.rule.topic not in self._topics)
        self._schedule(steps_of(premises).bit_count() + weight, partial(self._conclude, match, premises, weight))

    def _conclude(self, match: _Match, premises: list[Fact], weight: int) -> None:
        for template in match.case.conclusions:
            claim = instantiate(template, match.binding, self.quantities)
            if claim is None or claim.polynomial == {} or claim.key in self._established:
                continue
            facts = dict.fromkeys([*premises, *self._drawn([claim, *match.premises], match.binding.values())])
            fact = self._stating(match.rule, tuple(facts), weight, claim)
            fact.conditions = match.premises
            self._offer(fact)

    # Auxiliary lines.

    def _drawn(self, claims: list[Claim], points: Iterable[str]) -> list[Fact]:
        """The constructions of the points and segments that some claims are about."""
        scene, statements = self.scene, []
        needed = set(points)
        for statement in reversed(scene.auxiliary):
            # Whatever else is said of a new point is cited where it is a premise.
            if statement.name in _PLACING and newest(letters_in(statement), scene.new_points) in needed:
                needed.update(letters_in(statement))
                statements.append(statement)
        if scene.undrawn:
            named = (q for claim in claims for q in sorted(variables(claim.polynomial or {})))
            segments = (segment for q in named for segment in self.quantities[q].segments)
            statements += [call("Line", tuple(sorted(ends))) for ends in segments if ends in scene.undrawn]
        return [self._construction(statement) for statement in statements]

    def _construction(self, statement: Call) -> Fact:
        if statement not in self._constructions:
            fact = self._constructions[statement] = Fact(
                AUXILIARY_RULE, (), STEP - 1, stated(statement, self.quantities)
            )
            self._accept(fact)
        return self._constructions[statement]


def identity(fact: Fact) -> Hashable:
    """Names a fact and its reason, in every search of one scene."""
    if fact.claim and fact.rule is not SUBSTITUTION:
        return fact.rule.name, fact.claim.key
    return fact.quantity, frozenset(p.claim.key if p.claim else p.quantity for p in fact.premises)


@cache
def _slots(trigger: Call) -> Points:
    return letters_in(trigger)


def topics_of(problem: Problem) -> set[Topic]:
    """The topics that a problem's givens and goal raise."""
    nodes: list[Node] = [node for statement in (*problem.facts, problem.goal) if statement for node in walk(statement)]
    names = " ".join(node.name for node in nodes if isinstance(node, Call))
    words = {
        Topic.LENGTHS: (
            "Length",
            "Area",
            "Perimeter",
            "Radius",
            " DiameterOfCircle",
            "Similar",
            "Sin",
            "Cos",
            "Tan ",
            "Distance",
            "Height",
            "Coordinates",
        ),
        Topic.AREAS: ("Area", "Height"),
        Topic.ARCS: ("OfArc", "BetweenArc", "SimilarArc", "OfSector", "AreaOfShape"),
    }
    return {Topic.ANGLES, *(topic for topic, signs in words.items() if any(sign in f" {names} " for sign in signs))}
