# GRPO after short-sft.
extends: short.yaml
task: grpo
start_from: runs/short-sft
output: runs/short-grpo
trainer:
  max_steps: 12
  num_generations: 4
  gradient_accumulation_steps: 16 # 4 problems a step
  max_completion_length: 128
  temperature: 0.7
  learning_rate: 1.0e-4
  warmup_steps: 0
  lr_scheduler_type: constant
  beta: 0
  logging_steps: 1
  save_steps: 2
