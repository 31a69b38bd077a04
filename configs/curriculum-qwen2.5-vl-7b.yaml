# Spatial-Interactor's first stage, for 8 GPUs. The frozen vision tower is the paper's; the numbers are ours.
extends: sft-qwen2.5-vl-7b.yaml
task: curriculum
output: runs/curriculum-qwen2.5-vl-7b
trainer:
  num_train_epochs: 1
  gradient_accumulation_steps: 8 # times the number of GPUs: a batch of 64
