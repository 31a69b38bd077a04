# Plain SFT: the control of short-latent.
extends: short-start.yaml
start_from: runs/short-start
output: runs/short-sft
trainer:
  max_steps: 100
  lr_scheduler_type: linear
  seed: 1 # other batches than those of short-start
