# CoT-SFT of a 256M model on two CPU cores:
#     planecdl train sft-smolvlm --data FORMALGEO7K_FOLDER
extends: smolvlm-interpreter.yaml
task: sft
output: runs/sft-smolvlm
trainer:
  max_steps: 500 # one epoch of FormalGeo7k
  per_device_train_batch_size: 1 # no padding to pay for
  gradient_accumulation_steps: 8
  learning_rate: 1.0e-3
  lr_scheduler_type: linear
  warmup_steps: 0.03
  max_length: 2048
  logging_steps: 10
  save_steps: 20
