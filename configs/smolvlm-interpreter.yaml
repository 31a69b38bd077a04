# What the interpreter's SmolVLM recipes share. Not a recipe by itself. docs/training.md gives the reasons.
extends: smolvlm.yaml
dtype: float32
threads: 2
processor: # one tile of 512 pixels, which is 64 tokens: the size that the vision tower was trained at
  size: {longest_edge: 512}
  max_image_size: {longest_edge: 512}
  image_seq_len: 64
split_capitals: true
lora: # the language model, the connector, and the last 3 of the tower's 12 layers
  target_modules: .*text_model.*_proj|.*connector.*\.proj|.*vision_model.*\.(9|10|11)\..*(_proj|fc1|fc2)
targets:
  canonical: true
trainer:
  bf16: false # many processors lack its instructions
