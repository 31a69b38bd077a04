# ConsCDL also declares every point, segment, circle, arc, angle and polygon.
extends: ../sft-qwen2.5-vl-7b.yaml
output: runs/sft-verbose
targets: {verbose: true}
