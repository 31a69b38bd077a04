# The settings of Euclid's Gift, for 8 GPUs. docs/reasoners.md says which are the paper's and which are ours.
task: answer-grpo
model: Qwen/Qwen2.5-VL-7B-Instruct
output: runs/answer-grpo-qwen2.5-vl-7b
dtype: float32 # of the weights that are updated; the arithmetic is bfloat16
retries: 9
processor:
  min_pixels: 262144 # 512 × 512
  max_pixels: 4194304 # 2048 × 2048
trainer:
  num_train_epochs: 10
  num_generations: 8
  per_device_train_batch_size: 4
  gradient_accumulation_steps: 32 # times 4, times the number of GPUs: an update from 128 problems of 8 rollouts
  steps_per_generation: 128 # 512 problems are sampled at once
  max_completion_length: 1024
  temperature: 1.0
  loss_type: dapo
  beta: 0.01
  learning_rate: 1.0e-6
  lr_scheduler_type: constant
  weight_decay: 0.01
  max_grad_norm: 1.0
  seed: 1
  bf16: true
  use_vllm: true
  vllm_mode: colocate
  vllm_max_model_length: 8192
  logging_steps: 1
  save_steps: 20
  save_total_limit: 2
