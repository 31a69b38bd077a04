"""Fits the confidence of the selection step on `train`, and sets its thresholds on `dev`.

    python -m planecdl.benchmarks.calibration DATA HELD_BACK --cache FOLDER

DATA holds a folder for each data set, named as the benchmark is. HELD_BACK is the folder `held_back` of the
translator's training run. The weights replace those that ship.
"""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import expit

from ..geometry.space import Array
from ..pipeline.confidence import WEIGHTS, Calibration, feature
from ..pipeline.doubts import doubts_about
from ..runtime.files import write_file
from .observations import Observation, observe

RISK = 0.02  # the share of the answers given on `dev` that may be wrong, faulty keys included
THRESHOLDS = (0.85, 0.9, 0.93, 0.95)

_AS_SAFE = 0.005  # a difference in risk of one or two answers
_PENALTY = 0.25  # on the squares of the weights
_PRIOR = -1.0  # the weight of a doubt that the data hardly shows
_NOISE = (0.003, 0.1)  # the bounds on a source's share of errors that no evidence shows
# A question that the grammar reads whole from its words has its answer, whatever the choices say. The number of
# letters in a picture tells only which data set it is from.
_IGNORED = {"text": {"equals_a_choice", "equals_no_choice"}, "picture": {"letters"}}
# No source is a screenshot, so this doubt keeps its prior weight.
_UNOBSERVED = {"text_doubt"}


def fit(observations: Sequence[Observation], origin: str) -> Calibration:
    """Logistic regression with a ridge penalty, and a rate of label noise for each source.

    Without the noise rates, the sets' faulty keys would flatten the weights. Evidence that names a doubt may only
    lower the confidence, and any other may only raise it.
    """
    observed = {name for each in observations for name in each.evidence}
    names = sorted(observed - _IGNORED.get(origin, set()) | _UNOBSERVED & doubts_about(origin).keys())
    inputs = np.array([[1.0, *(feature(each.evidence.get(name, 0.0)) for name in names)] for each in observations])
    right, shares = np.array([each.right for each in observations]), _shares(observations)
    sources, source = np.unique([each.source for each in observations], return_inverse=True)
    is_doubt = np.array([False, *(name in doubts_about(origin) for name in names)])
    prior, penalty = _PRIOR * is_doubt, np.array([_PENALTY / 100, *[_PENALTY] * len(names)])

    def loss(parameters: Array) -> tuple[float, Array]:
        weights, noise = np.split(parameters, [len(prior)])
        chance, clean, shift = expit(inputs @ weights), 1 - noise[source], weights - prior
        likelihood = np.where(right, clean * chance, 1 - clean * chance) + 1e-12
        slope = shares * np.where(right, -1, 1) / likelihood
        by_weight = inputs.T @ (slope * clean * chance * (1 - chance)) + penalty * shift
        value = penalty @ shift**2 / 2 - shares @ np.log(likelihood)
        return float(value), np.concatenate([by_weight, np.bincount(source, -slope * chance)])

    signs = [(None, None), *((None, 0.0) if doubt else (0.0, None) for doubt in is_doubt[1:])]
    start = np.concatenate([[4.0], prior[1:], [0.02] * len(sources)])
    found = minimize(loss, start, jac=True, bounds=signs + [_NOISE] * len(sources)).x
    (bias, *weights), noise = found[: len(prior)].round(3).tolist(), found[len(prior) :]
    ceiling = round(1 - float(np.average(noise[source], weights=shares * right)), 3)
    return Calibration(bias, {name: w for name, w in zip(names, weights, strict=True) if w}, 0.0, ceiling)


def _shares(observations: Sequence[Observation]) -> Array:
    """Weights with a mean of 1, under which a source counts as the square root of its size."""
    sizes = Counter(each.source for each in observations)
    shares = np.array([1 / math.sqrt(sizes[each.source]) for each in observations])
    return np.asarray(shares / shares.mean())


def risk_and_coverage(
    calibration: Calibration, observations: Sequence[Observation], threshold: float
) -> tuple[float, float]:
    """At a threshold, the share of the answers given that are wrong, and the share of the right ones that are kept."""
    kept = [each.right for each in observations if calibration.confidence(each.evidence) >= threshold]
    return 1 - sum(kept) / len(kept) if kept else 0.0, sum(kept) / max(sum(each.right for each in observations), 1)


def calibrate(train: Sequence[Observation], dev: Sequence[Observation]) -> dict[str, Calibration]:
    """For each origin, the weights that are fitted on `train`, and the lowest threshold within `RISK` on `dev`.

    Where none is within it, it is the lowest that is about as safe as any.
    """
    found = {}
    for origin in sorted({each.origin for each in train}):
        fitted = fit([each for each in train if each.origin == origin], origin)
        own = [each for each in dev if each.origin == origin]
        risks = {threshold: risk_and_coverage(fitted, own, threshold)[0] for threshold in THRESHOLDS}
        bound = RISK if min(risks.values()) <= RISK else min(risks.values()) + _AS_SAFE
        found[origin] = replace(fitted, threshold=next(each for each in THRESHOLDS if risks[each] <= bound))
    return found


def curve(calibrations: dict[str, Calibration], dev: Sequence[Observation]) -> str:
    """The risk and coverage curve, as a Markdown table. Each cell is % wrong / % of the right answers kept."""
    steps = (0.0, 0.5, 0.7, 0.8, *THRESHOLDS, 0.97)
    rows = [["origin", "readings", *map(str, steps)], ["---", *["---:"] * (len(steps) + 1)]]
    for origin, calibration in calibrations.items():
        own = [each for each in dev if each.origin == origin]
        points = [risk_and_coverage(calibration, own, step) for step in steps]
        cells = [f"{100 * risk:.1f} / {100 * kept:.0f}" for risk, kept in points]
        chosen = steps.index(calibration.threshold)
        cells[chosen] = f"**{cells[chosen]}**"
        rows.append([origin, str(len(own)), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main(
    data: Path,
    held_back: Path,
    cache: Annotated[Path, typer.Option(help="A folder for what was observed. A source that is there is not rerun.")],
    jobs: int = 1,
) -> None:
    train, dev = (observe(data, held_back, split, cache, jobs) for split in ("train", "dev"))
    calibrations = calibrate(train, dev)
    write_file(WEIGHTS, json.dumps({origin: asdict(each) for origin, each in calibrations.items()}, indent=1) + "\n")
    print(curve(calibrations, dev))


if __name__ == "__main__":
    typer.run(main)
