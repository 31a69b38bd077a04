extends: ../grpo-qwen2.5-vl-7b.yaml
model: runs/sft-full-thought
output: runs/grpo-full-thought
targets: {thought: all}
