# GeoLatent for a 256M model on two CPU cores, from the base model. Only the latents set it apart from the recipe that
# it extends, which is thus its control:
#     planecdl train latent-smolvlm --data FORMALGEO7K_FOLDER
extends: sft-smolvlm.yaml
task: latent
output: runs/latent-smolvlm
latents:
  at_once: 24 # all the states come from one pass
learning_rates:
  latents: 3.0e-4
