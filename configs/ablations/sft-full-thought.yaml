# A chain of thought for all three sections.
extends: ../sft-qwen2.5-vl-7b.yaml
output: runs/sft-full-thought
targets: {thought: all}
