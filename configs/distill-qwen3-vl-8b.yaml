extends: distill-qwen2.5-vl-7b.yaml
model: runs/curriculum-qwen3-vl-8b
output: runs/distill-qwen3-vl-8b
