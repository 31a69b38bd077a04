extends: answer-grpo-qwen2.5-vl-7b.yaml
model: Qwen/Qwen3-VL-8B-Instruct
output: runs/answer-grpo-qwen3-vl-8b
