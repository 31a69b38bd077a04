"""The translator's pairs, and a tiny run from training to translation."""

import json
import string
from random import Random

import pytest

pytest.importorskip("torch")

import numpy as np
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from planecdl.cdl import parse_statement
from planecdl.errors import InputError
from planecdl.interpreter.text import prepare
from planecdl.interpreter.translator import tokens as t
from planecdl.interpreter.translator import translate
from planecdl.interpreter.translator.conversions import Conversions
from planecdl.interpreter.translator.model import load_model
from planecdl.interpreter.translator.writing import statements
from planecdl.training.translator.augment import Augmenter
from planecdl.training.translator.corpus import is_right, solve, verified_pairs
from planecdl.training.translator.examples import encode, padded, tokenise
from planecdl.training.translator.figures import compose
from planecdl.training.translator.network import Network
from planecdl.training.translator.pairs import FOLDER, Pair, read_pairs, write_pairs
from planecdl.training.translator.pretrained import load_encoder
from planecdl.training.translator.recipe import Recipe
from planecdl.training.translator.templates import Template, draw, read_phrases, read_templates
from planecdl.training.translator.train import train_translator
from planecdl.training.translator.written import written_pairs

WRITTEN = read_pairs(FOLDER / "written.jsonl")
SQUARE = Pair("A square has side 7 cm. Find its area.", "Square(ABCD) Equal(AB,7) Value(AreaOfQuadrilateral(ABCD))", 49)
TILE = Pair("A square tile has side 7. Find its area.", SQUARE.cdl, 49)
CUBE = Pair("Find its area.", "")


def test_an_augmented_pair_keeps_its_value_through_the_tokens():
    random, augment, checked = Random(0), Augmenter(), 0
    for pair in random.sample(WRITTEN, 60):
        if found := tokenise(augment(pair.question, random), pair.cdl):
            source, tokens = found
            assert is_right(solve(" ".join(map(str, statements(tokens, source, Conversions())))), pair.value)
            checked += 1
    assert checked >= 55


def test_twins_share_a_split():
    twins = [pair.split for pair in WRITTEN if pair.style == "twin"]
    assert twins[::3] == twins[1::3] == twins[2::3]
    assert set(twins) == {"train", "gate", "dev"}


def test_nearly_all_written_pairs_can_be_learnt_and_some_of_each_kind_are_held_back():
    pairs = list(written_pairs())
    sample = Random(0).sample(pairs, 300)
    assert sum(tokenise(pair.question, pair.cdl) is not None for pair in sample) >= 294
    assert len({(pair.picture, pair.split) for pair in pairs}) == 6


def test_every_template_gives_pairs_that_the_translator_can_write():
    phrases = read_phrases()
    for path in FOLDER.glob("templates-*.txt"):
        for template in read_templates(path.name):
            pairs = list(draw(template, 2, phrases, Random(0)))
            assert not set("{}|#@") & set("".join(pair.question for pair in pairs)), template.cdl
            assert any(tokenise(pair.question, pair.cdl) for pair in pairs), template.cdl


def test_choices_with_one_tag_agree():
    template = Template("?{1:2|3}*#a", "{1:2|3}*#a", "a=5:5", ["{1:Double|Triple} #a."])
    pairs = {(p.question, p.cdl, p.value) for p in draw(template, 20, read_phrases(), Random(0))}
    assert pairs == {("Double 5.", "Value(2*5)", 10), ("Triple 5.", "Value(3*5)", 15)}


def test_the_solver_agrees_with_the_measured_answers_of_composed_figures():
    pairs = [compose(Random(seed), read_phrases()) for seed in range(30)]
    solved = [(value, pair.value) for pair in pairs if (value := solve(pair.cdl)) is not None]
    assert len(solved) >= 27
    assert all(is_right(*both) for both in solved)


def test_statements_are_learnt_in_the_order_of_the_questions_numbers():
    cdl = "Equal(CB,4) Polygon(ABC) Equal(BA,3) Value(CA)"
    source, tokens = tokenise("AB = 3 and BC = 4. Find AC.", cdl)
    expected = "Equal(AB,3) Polygon(ABC) Equal(BC,4) Value(AC)"
    assert statements(tokens, source, Conversions()) == list(map(parse_statement, expected.split()))


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translator")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.ascii_lowercase, "7", "25", "square", "cube", "area"]
    BertTokenizer(vocab={word: n for n, word in enumerate(words)}).save_pretrained(folder / "base")
    size = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), **size)).save_pretrained(folder / "base")
    (folder / "data").mkdir()
    write_pairs(folder / "data/pairs.jsonl", [SQUARE, TILE, CUBE, Pair("A wrong label.", SQUARE.cdl, 28)])
    paths = {"bases": [str(folder / "base")], "data": folder / "data", "output": folder}
    only_outside = {"written_share": 0, "pairs_per_wording": 0, "figures": 0, "mix": {"outside": 2, "refusal": 1}}
    return Recipe(task="translator", steps=36, batch_size=4, dropout=0, **paths, **only_outside)


def test_a_pair_whose_cdl_misses_its_answer_is_left_out(recipe):
    assert verified_pairs(recipe) == {"outside": [SQUARE, TILE], "refusal": [CUBE]}


@pytest.fixture(scope="module")
def trained(recipe):
    return train_translator(recipe, None, lambda line: None)


def test_a_trained_model_copies_numbers_that_it_never_saw_and_refuses(trained):
    best = translate(prepare("A square has side 31.5 m. Find its area."), trained)[0]
    assert (solve(str(best.problem)), best.unit) == (pytest.approx(31.5**2), "m²")
    assert translate(prepare(CUBE.question), trained) == []


def test_the_exported_decoder_with_its_cache_agrees_with_the_network(recipe, trained):
    word_pieces, (model,) = load_model(trained).word_pieces, load_model(trained).members
    network = Network(load_encoder(recipe.bases[0], word_pieces, 0), 0).eval()
    torch.nn.ModuleList([network]).load_state_dict(torch.load(recipe.output / "checkpoint.pt")["networks"])
    example = encode("A cube has side 9 and area 4.", SQUARE.cdl, word_pieces)
    expected, copies = network(*padded([example])[:2])[0].detach().numpy(), example.pieces[:, 2]
    memory, past = model.encode(example.pieces.tolist())
    used = np.zeros((1, len(copies)), np.float32)
    for step, chances in zip(example.steps.tolist(), expected, strict=True):
        used = np.maximum(used, (copies == step[0]) & (copies > 0))
        found, past = model.decode([t.Step(*step)], used, past, memory)
        assert found[0] == pytest.approx(chances, abs=0.05)


def test_a_run_goes_on_from_its_checkpoint(recipe, trained, monkeypatch):
    monkeypatch.setattr("planecdl.training.translator.train.export", lambda *arguments: trained)
    train_translator(recipe.model_copy(update={"steps": 40}), 37, lambda line: None)
    curve = (recipe.output / "curve.jsonl").read_text().splitlines()
    assert [json.loads(line)["step"] for line in curve] == [36, 37]


def test_a_folder_that_holds_no_translator_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        translate(prepare(SQUARE.question), tmp_path)
