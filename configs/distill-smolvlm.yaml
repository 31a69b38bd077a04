# On-policy distillation of a 256M model on one CPU core, from a frozen copy of itself that is also shown the gold CDL.
# It starts from the curriculum run if there is one, and else from the base model:
#     planecdl train configs/distill-smolvlm.yaml --data FOLDER
extends: answer-grpo-smolvlm.yaml
task: distill
output: runs/distill-smolvlm
retries: 0 # the teacher has something to say even where every rollout is wrong
teacher:
  weight: 0.1
trainer:
  max_steps: 70
