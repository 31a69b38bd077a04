import math

import pytest

pytest.importorskip("trl")

import torch
from torch.nn.functional import normalize

from planecdl.training.vlm.latent_losses import (
    common_residual_loss,
    coverage_loss,
    direction_loss,
    effective_rank,
    position_loss,
)
from planecdl.training.vlm.recipe import LatentSettings

AXES = torch.eye(5)
# Four features that share the first axis, and whose residuals cancel.
TEACHER = normalize(3 * AXES[0] + torch.stack([AXES[1], -AXES[1], AXES[2], -AXES[2]]), dim=-1)[None]


def test_effective_rank():
    assert effective_rank(torch.stack([AXES[[0, 0, 0]], AXES[:3]])).tolist() == pytest.approx([1, 3], abs=1e-4)


def test_identical_states_pay_nothing_for_balance():
    collapsed = AXES[0].expand(1, 4, 5)
    assert float(coverage_loss(collapsed, TEACHER)) == pytest.approx(1 - 3 / math.sqrt(10), abs=1e-5)


def test_cr_geo_is_zero_for_one_state_to_a_residual_and_punishes_collapse():
    assert list(map(float, common_residual_loss(TEACHER, TEACHER))) == pytest.approx([0, 0, 0], abs=1e-4)
    collapsed = common_residual_loss(TEACHER[:, :1].expand(1, 4, 5), TEACHER)
    assert list(map(float, collapsed)) == pytest.approx([1 - 3 / math.sqrt(10), 1, 1], abs=1e-4)


def test_under_a_strong_common_direction_coverage_collapses_the_states_and_cr_geo_does_not():
    generator = torch.Generator().manual_seed(0)
    teacher = normalize(1 + 0.15 * torch.randn(1, 21, 16, generator=generator), dim=-1)
    start = torch.randn(1, 8, 16, generator=generator)

    def rank_under(loss):
        optimiser = torch.optim.Adam([states := start.clone().requires_grad_()], 0.1)
        for _ in range(200):
            optimiser.zero_grad()
            loss(normalize(states, dim=-1), teacher).backward()
            optimiser.step()
        return float(effective_rank(normalize(states.detach(), dim=-1)))

    assert rank_under(coverage_loss) < 1.1
    assert rank_under(lambda *features: sum(common_residual_loss(*features))) > 4


def test_a_point_that_the_picture_does_not_place_costs_nothing():
    predicted = torch.tensor([[[1.0, 0], [0, 1]]], requires_grad=True)
    wanted = torch.tensor([[[0, 1], [math.nan, math.nan]]])
    losses = position_loss(predicted, wanted), direction_loss(predicted, wanted)
    assert [loss.item() for loss in losses] == pytest.approx([0.95, 1])
    sum(losses).backward()
    assert predicted.grad[0, 1].tolist() == [0, 0]
    assert position_loss(predicted, wanted * math.nan) == direction_loss(predicted, wanted * math.nan) == 0


def test_the_stages_share_out_the_steps():
    stages = [LatentSettings().stage_at(step, 7622) for step in range(7622)]
    assert stages == ["joint"] * 3311 + ["bottleneck"] * 1000 + ["recovery"] * 3311
    assert [LatentSettings(stages=(1, 0, 1)).stage_at(step, 2) for step in (0, 1)] == ["joint", "recovery"]
