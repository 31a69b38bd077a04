# GRPO of a 256M model on two CPU cores, from the SFT run if there is one and else from the base model:
#     planecdl train grpo-smolvlm --data FORMALGEO7K_FOLDER
extends: smolvlm-interpreter.yaml
task: grpo
start_from: runs/sft-smolvlm
output: runs/grpo-smolvlm
reward:
  combine: f1 # under the mean, listing every face that might be there pays
trainer:
  max_steps: 40
  num_generations: 4
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 8 # 2 problems a step
  max_completion_length: 512
  temperature: 0.7
  learning_rate: 5.0e-5
  lr_scheduler_type: constant
  beta: 0 # a KL term would cost one more pass over every completion
  logging_steps: 1
  save_steps: 2
