import pytest
from tiny_vlm import SMALL_TILE, SMOLVLM, make_qwen, make_smolvlm

pytest.importorskip("peft")

import torch
from PIL import Image
from transformers import AutoTokenizer

from planecdl.interpreter.model.capitals import split_capitals
from planecdl.interpreter.model.latent_layout import Layout
from planecdl.interpreter.model.latents import LATENT, PADDING, PICTURE, TEXT, LatentModel, attention_mask
from planecdl.interpreter.model.local import encode_prompts, load_model
from planecdl.llm.completions import prompt_for

RED, BLUE = (Image.new("RGB", (64, 64), colour) for colour in ("red", "blue"))
REPLY = torch.tensor([[40, 41, 42, 43]])


@pytest.fixture(scope="module", params=["smolvlm", "qwen3-vl-8b"])
def loaded(request, tmp_path_factory):
    """Two layers, since only through a second could the picture reach the reply by way of other text."""
    torch.manual_seed(0)
    if request.param == "smolvlm":
        tiny = make_smolvlm(tmp_path_factory.mktemp("tiny"), layers=2)
        return load_model(str(tiny), "float32", do_image_splitting=False, **SMALL_TILE)
    pytest.importorskip("torchvision", reason="Qwen's processors need torchvision")
    return load_model(str(make_qwen(tmp_path_factory.mktemp("tiny"), request.param)), "float32")


def with_latents(loaded, at_once=5, blocked=()):
    torch.manual_seed(0)
    model = LatentModel.around(loaded[0], Layout(points=2, segments=1, geo=4, at_once=at_once), features=6)
    model.blocked = set(blocked)
    return model.eval()


def encode(loaded, model, pictures, questions=("Find AB.",)):
    return encode_prompts(loaded[1], pictures, list(map(prompt_for, questions)), model.latents.layout)


def test_the_latents_stand_for_the_first_points_and_segments_of_the_question():
    layout = Layout(points=3, segments=2, geo=2)
    assert layout.subjects("As shown, ∠DCB=30°. Find AB.") == (["B", "C", "D"], ["CD", "BC"])
    assert layout.letters("As shown, find BA.") == "AABB??" + "AB??" + "??"
    with pytest.raises(ValueError, match="must divide"):
        Layout(at_once=5)


def test_only_text_is_blocked():
    kinds = torch.tensor([[PADDING, PICTURE, PICTURE, TEXT, LATENT, LATENT, TEXT]])

    def rows(*blocked):
        return ["".join(".x"[seen] for seen in row) for row in attention_mask(kinds, 5, set(blocked))[0, 0].tolist()]

    assert rows() == [".xx....", ".xxx...", ".xxxx..", ".xxxxx.", ".xxxxxx"]
    assert rows("picture") == [".xx....", "...x...", ".xxxx..", ".xxxxx.", "...xxxx"]
    assert rows("latents") == [".xx....", ".xxx...", ".xxxx..", ".xxxxx.", ".xxx..x"]


@pytest.mark.parametrize("at_once", [1, 10])
def test_in_the_bottleneck_the_picture_reaches_the_output_through_the_latents_alone(loaded, at_once):
    def picture_matters(*blocked):
        model = with_latents(loaded, at_once, blocked)
        red, blue = (model(encode(loaded, model, [picture]), REPLY) for picture in (RED, BLUE))
        assert not torch.equal(red[1].positions, blue[1].positions)  # the latents see it whatever is blocked
        return not torch.equal(model.logits(red[0]), model.logits(blue[0]))

    assert picture_matters("picture")
    assert not picture_matters("picture", "latents")
    assert picture_matters("latents")


def test_with_the_latents_blocked_a_change_to_them_changes_nothing(loaded):
    def projector_matters(*blocked):
        model = with_latents(loaded, blocked=blocked)
        model(encode(loaded, model, [RED]), REPLY)[0][..., 0].sum().backward()
        return bool(model.latents.projector[0].weight.grad.any())

    assert projector_matters()
    assert not projector_matters("latents")


@pytest.mark.parametrize("blocked", [(), ("picture",)])
def test_a_reply_is_the_one_that_training_predicts_and_padding_does_not_change_it(loaded, blocked):
    model = with_latents(loaded, blocked=blocked)
    both = encode(loaded, model, [RED, BLUE], ["Find AB.", "In triangle ABC, AB=3 and BC=4. Find AC."])
    replies = model.generate(both, stops=[-1], tokens=6, seconds=60)
    alone, held = model(encode(loaded, model, [RED]), replies[:1])
    padded, padded_held = model(both, replies)
    assert torch.equal(model.logits(padded).argmax(-1), replies)
    torch.testing.assert_close((padded[:1], padded_held.features[:1]), (alone, held.features), atol=1e-4, rtol=1e-4)


def test_a_reply_that_ends_leaves_the_others_as_they_were(loaded, monkeypatch):
    model = with_latents(loaded)
    monkeypatch.setattr(
        model, "logits", lambda hidden: (hidden @ torch.eye(hidden.shape[-1], 200).cumsum(1) * 50).sin()
    )
    both = encode(loaded, model, [RED, BLUE], ["Find AB.", "In triangle ABC, AB=3 and BC=4. Find AC."])
    first, second = model.generate(both, stops=[-1], tokens=6, seconds=60).tolist()
    stop = next(token for token in first[:-2] if token not in second)
    end = first.index(stop)
    assert model.generate(both, [stop], 6, 60).tolist() == [first[:end] + [stop] * (6 - end), second]


def test_the_prompt_is_read_as_the_model_itself_reads_it(loaded):
    """Its own forward pass, with the picture's tokens numbered in its own way, gives the same states."""
    model, seen = with_latents(loaded), []
    inputs = encode(loaded, model, [RED])
    with loaded[0].model.register_forward_hook(lambda _, __, output: seen.append(output.last_hidden_state)):
        model(inputs, REPLY)
        loaded[0](**{name: value for name, value in inputs.items() if name != "letter_ids"})
    length = inputs["input_ids"].shape[1] - 1
    torch.testing.assert_close(seen[0][:, :length], seen[-1][:, :length], atol=1e-4, rtol=1e-4)


def test_split_capitals_are_saved_with_the_tokenizer(tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(SMOLVLM)
    assert tokenizer.tokenize("Angle(ABC)") == ["Angle", "(", "ABC", ")"]
    split_capitals(tokenizer)
    tokenizer.save_pretrained(tmp_path)
    assert AutoTokenizer.from_pretrained(tmp_path).tokenize("Angle(ABC)") == ["Angle", "(", "A", "B", "C", ")"]
