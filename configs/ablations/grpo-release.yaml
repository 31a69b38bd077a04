# The settings of the authors' code, where they differ from the paper's.
extends: ../grpo-qwen2.5-vl-7b.yaml
output: runs/grpo-release
reward:
  weights: {image: 0.25, text: 0.25}
  combine: f1
trainer:
  num_train_epochs: 30
