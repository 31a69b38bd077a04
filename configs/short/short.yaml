# What the short runs share: ConsCDL alone, from a frozen vision tower, in minutes on a CPU with bfloat16 instructions.
# Not a recipe by itself.
extends: ../smolvlm.yaml
processor: # 36 tokens
  size: {longest_edge: 384}
  max_image_size: {longest_edge: 384}
  image_seq_len: 36
attention: {text_config: eager} # on a CPU, a step takes a fifth less time
split_capitals: true
lora:
  target_modules: .*text_model.*_proj|.*connector.*\.proj
targets: {thought: none, canonical: true, facts: false, goal: false}
reward:
  weights: {construction: 0.9, image: 0, text: 0}
  combine: f1
trainer:
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 4
  warmup_steps: 10
  logging_steps: 10
  save_steps: 20
