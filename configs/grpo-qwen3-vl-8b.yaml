extends: grpo-qwen2.5-vl-7b.yaml
model: runs/sft-qwen3-vl-8b
output: runs/grpo-qwen3-vl-8b
