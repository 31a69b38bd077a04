# A reward for the answer that the frozen LLM gets from the CDL. Without llm_url, construction solves instead.
extends: ../grpo-qwen2.5-vl-7b.yaml
output: runs/grpo-answer-reward
reward:
  weights: {answer: 0.5}
  llm_url: http://localhost:8001/v1
