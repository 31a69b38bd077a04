# GRPO of the SFT adapter on one GPU, with transformers' own generation:
#     planecdl train grpo-smolvlm-gpu --data FORMALGEO7K_FOLDER
extends: grpo-smolvlm.yaml
output: runs/grpo-smolvlm-gpu
dtype: bfloat16
trainer:
  use_cpu: false
  bf16: true
  max_steps: 32
  num_generations: 8
  per_device_train_batch_size: 8
  gradient_accumulation_steps: 8 # 8 problems a step
  steps_per_generation: 32 # 32 problems are sampled at once
  learning_rate: 1.0e-4
  save_steps: 16
