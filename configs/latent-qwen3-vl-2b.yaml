# GeoLatent with the paper's model and settings, for 8 GPUs with plain data parallelism:
#     accelerate launch --multi_gpu -m planecdl train latent-qwen3-vl-2b --data FORMALGEO7K_FOLDER
task: latent
model: Qwen/Qwen3-VL-2B-Instruct
output: runs/latent-qwen3-vl-2b
dtype: float32 # of the weights that are updated; the arithmetic is bfloat16
freeze: [patch_embed, pos_embed, blocks] # the vision encoder, but not its mergers
processor:
  max_pixels: 262144
targets:
  canonical: true
latents:
  geo: 8
  at_once: 1
  stages: [3311, 1000, 3311]
  bottleneck_rate: 0.5
trainer:
  max_steps: 7622
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 4 # times the number of GPUs: a batch of 32
  learning_rate: 2.0e-5
  lr_scheduler_type: constant_with_warmup
  warmup_steps: 100
  bf16: true
  logging_steps: 10
  save_steps: 200
  save_total_limit: 2
