# The SFT that short-sft, short-latent and short-coverage all go on from.
extends: short.yaml
task: sft
output: runs/short-start
trainer:
  max_steps: 60
  learning_rate: 7.0e-4
  lr_scheduler_type: constant_with_warmup
