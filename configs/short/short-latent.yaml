# GeoLatent, on the batches of short-sft.
extends: short-sft.yaml
task: latent
output: runs/short-latent
latents:
  at_once: 24
