# Spatial-Interactor's second stage, for 8 GPUs. Its control is the same with a teacher's weight of 0.
extends: answer-grpo-qwen2.5-vl-7b.yaml
task: distill
model: runs/curriculum-qwen2.5-vl-7b
output: runs/distill-qwen2.5-vl-7b
freeze: [visual]
retries: 0
teacher:
  weight: 0.1
processor: null # that of the first stage, which is saved with its model
trainer:
  num_train_epochs: 1
  steps_per_generation: 32 # fresh rollouts for every update
