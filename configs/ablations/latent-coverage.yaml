# The control of CR-GEO: the same run with the plain coverage loss.
extends: ../latent-smolvlm.yaml
output: runs/latent-coverage
latents:
  geo_loss: coverage
