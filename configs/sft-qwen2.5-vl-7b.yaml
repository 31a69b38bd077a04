# The paper's CoT-SFT, for 8 GPUs. docs/reproducing.md has the command.
task: sft
model: Qwen/Qwen2.5-VL-7B-Instruct
output: runs/sft-qwen2.5-vl-7b
dtype: float32 # of the weights that are updated; the arithmetic is bfloat16
freeze: [visual] # the vision tower and its projector
processor:
  max_pixels: 262144
trainer:
  num_train_epochs: 3
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 1 # times the number of GPUs: a batch of 8
  learning_rate: 1.0e-5
  lr_scheduler_type: cosine
  warmup_steps: 0.1
  max_length: 2048
  bf16: true
  logging_steps: 10
  save_steps: 200
  save_total_limit: 2
