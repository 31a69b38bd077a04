# Plain SFT: the control of short-latent.
extends: short-start.yaml
start_from: runs/short-start
output: runs/short-sft
trainer:
  max_steps: 200
  lr_scheduler_type: linear
