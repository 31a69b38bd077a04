"""A FormalGeo-style folder and random-weight models, small enough to train in a moment."""

import json

from PIL import Image, ImageDraw

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"
SMOLLM = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMALL = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
SMALL_TEXT = SMALL | {"num_key_value_heads": 1, "head_dim": 8}
SMALL_TILE = {"size": {"longest_edge": 128}, "max_image_size": {"longest_edge": 128}, "image_seq_len": 4}
SPLITS = {"train": [1, 3, 4, 6, 117], "dev": [2, 5]}  # 117 is among the garbled ids


def make_folder(folder):
    for name in ("problems", "diagrams"):
        (folder / name).mkdir(parents=True)
    for number in (n for ids in SPLITS.values() for n in ids):
        record = {
            "problem_text_en": f"AB={number}. Find the length of line AB.",
            "construction_cdl": ["Shape(AB,BC,CA)"],
            "image_cdl": [],
            "text_cdl": [f"Equal(LengthOfLine(AB),{number})"],
            "goal_cdl": "Value(LengthOfLine(AB))",
            "problem_answer": str(number),
        }
        (folder / "problems" / f"{number}.json").write_text(json.dumps(record))
        picture = Image.new("RGBA", (96, 64))
        ImageDraw.Draw(picture).polygon([(20 + number % 50, 5), (5, 60), (90, 60)], outline="black")
        picture.save(folder / "diagrams" / f"{number}.png")
    (folder / "splits.json").write_text(json.dumps(SPLITS))
    return folder


def make_smolvlm(folder, layers=1):
    """SmolVLM's own architecture and processor, with the commonest of its tokens."""
    from transformers import AutoConfig, AutoModelForImageTextToText, AutoProcessor

    AutoProcessor.from_pretrained(SMOLVLM).save_pretrained(folder)
    ids = _shrink_vocabulary(folder / "tokenizer.json")
    config = AutoConfig.from_pretrained(SMOLVLM)
    config.update({"image_token_id": ids["<image>"], "pad_token_id": ids["<|im_end|>"]})
    config.text_config.vocab_size = len(ids)
    config.text_config.update(SMALL_TEXT | {"num_hidden_layers": layers})
    config.vision_config.update(SMALL)
    AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    return folder


def make_smollm(folder):
    """SmolLM2's own architecture, with the commonest of its tokens."""
    from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

    AutoTokenizer.from_pretrained(SMOLLM).save_pretrained(folder)
    config = AutoConfig.from_pretrained(SMOLLM)
    config.update(SMALL_TEXT | {"vocab_size": len(_shrink_vocabulary(folder / "tokenizer.json"))})
    AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return folder


def _shrink_vocabulary(path, size=1500):
    """With all 49,000 tokens, a tiny model would spend its time on their logits. Returns each token's id."""
    saved = json.loads(path.read_text(encoding="utf-8"))
    model = saved["model"]
    model["vocab"] = {token: number for token, number in model["vocab"].items() if number < size}
    model["merges"] = [pair for pair in model["merges"] if {*pair, "".join(pair)} <= model["vocab"].keys()]
    ids = dict(model["vocab"])
    for token in saved["added_tokens"]:
        token["id"] = ids.setdefault(token["content"], len(ids))
    path.write_text(json.dumps(saved), encoding="utf-8")
    return ids


QWEN_TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{% if m.content is string %}{{ m.content }}{% else %}"
    "{% for c in m.content %}{% if c.type == 'image' %}<|vision_start|><|image_pad|><|vision_end|>"
    "{% else %}{{ c.text }}{% endif %}{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def make_qwen(folder, family):
    """Qwen2.5-VL or Qwen3-VL from its config class, with a tokenizer of single bytes."""
    import transformers as t
    from tokenizers.pre_tokenizers import ByteLevel

    names = {"vision_start": "vision_start", "vision_end": "vision_end", "image": "image_pad", "video": "video_pad"}
    tokenizer = t.Qwen2Tokenizer(vocab={byte: i for i, byte in enumerate(sorted(ByteLevel.alphabet()))}, merges=[])
    special = [f"<|{name}|>" for name in ("im_start", *names.values())]
    tokenizer.add_special_tokens({"eos_token": "<|im_end|>", "additional_special_tokens": special})
    ids = {f"{key}_token_id": tokenizer.convert_tokens_to_ids(f"<|{name}|>") for key, name in names.items()}
    text = {"vocab_size": len(tokenizer), "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
    text |= {"num_attention_heads": 2, "num_key_value_heads": 1, "bos_token_id": None}
    text |= {"eos_token_id": tokenizer.eos_token_id}
    text["rope_parameters"] = {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [2, 3, 3]}
    vision = {"depth": 2, "hidden_size": 32, "intermediate_size": 64, "num_heads": 2, "out_hidden_size": 32}
    if family == "qwen3-vl-8b":
        text, vision = text | {"head_dim": 16}, vision | {"deepstack_visual_indexes": [0]}
        config = t.Qwen3VLConfig(text_config=text, vision_config=vision, **ids)
        parts = t.Qwen2VLImageProcessor(patch_size=16), tokenizer, t.Qwen3VLVideoProcessor()
        processor = t.Qwen3VLProcessor(*parts, chat_template=QWEN_TEMPLATE)
    else:
        config = t.Qwen2_5_VLConfig(text_config=text, vision_config=vision | {"fullatt_block_indexes": [1]}, **ids)
        parts = t.Qwen2VLImageProcessor(), tokenizer, t.Qwen2VLVideoProcessor()
        processor = t.Qwen2_5_VLProcessor(*parts, chat_template=QWEN_TEMPLATE)
    t.AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    processor.save_pretrained(folder)
    return folder
