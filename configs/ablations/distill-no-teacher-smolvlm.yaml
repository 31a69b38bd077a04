# The control for distillation: plain GRPO, with every other setting the same.
extends: ../distill-smolvlm.yaml
output: runs/distill-no-teacher-smolvlm
teacher:
  weight: 0
