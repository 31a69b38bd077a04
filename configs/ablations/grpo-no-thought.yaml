extends: ../grpo-qwen2.5-vl-7b.yaml
model: runs/sft-no-thought
output: runs/grpo-no-thought
targets: {thought: none}
