extends: ../grpo-qwen2.5-vl-7b.yaml
model: runs/sft-verbose
output: runs/grpo-verbose
targets: {verbose: true}
