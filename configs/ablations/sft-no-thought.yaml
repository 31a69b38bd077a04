# No chain of thought.
extends: ../sft-qwen2.5-vl-7b.yaml
output: runs/sft-no-thought
targets: {thought: none}
