# On-policy distillation of a 256M model on one CPU core, from a frozen copy of itself that is also shown the gold CDL.
# Only the teacher sets it apart from the recipe that it extends, which is thus its control.
# It starts from the curriculum run if there is one, and else from the base model:
#     planecdl train configs/distill-smolvlm.yaml --data FOLDER
extends: answer-grpo-smolvlm.yaml
task: distill
output: runs/distill-smolvlm
teacher:
  weight: 0.1
