# The control of CR-GEO: the same run with the plain coverage loss.
extends: short-latent.yaml
output: runs/short-coverage
latents:
  geo_loss: coverage
