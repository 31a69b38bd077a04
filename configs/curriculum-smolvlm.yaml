# SFT of a 256M model on worked solutions, from easy problems to hard, on one CPU core:
#     planecdl generate -o generated -n 6000 --dev 300
#     planecdl train configs/curriculum-smolvlm.yaml --data generated
extends: smolvlm.yaml
task: curriculum
output: runs/curriculum-smolvlm
trainer:
  max_steps: 900
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  learning_rate: 1.0e-3
  lr_scheduler_type: linear
  warmup_steps: 0.03
  logging_steps: 10
  save_steps: 100
