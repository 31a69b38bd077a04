# CoT-SFT of all the weights of a 256M model, on FormalGeo7k's pictures and on its problems drawn anew. It is for one
# GPU; on a CPU, set `use_cpu: true` and `bf16: false`.
#     planecdl train sft-smolvlm-long --data FORMALGEO7K_FOLDER
extends: sft-smolvlm.yaml
output: runs/sft-smolvlm-long
redrawn: 2
lora: null
learning_rates:
  vision_model: 5.0e-5
trainer:
  use_cpu: false
  bf16: true
  max_steps: 4000
  per_device_train_batch_size: 16
  gradient_accumulation_steps: 1
  dataloader_num_workers: 2
  learning_rate: 3.0e-4
  adam_beta2: 0.98
  logging_steps: 50
  save_steps: 500
