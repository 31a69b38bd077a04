# Goes on from the shipped detector and recogniser, for at most an hour on one core:
#     planecdl train configs/reader-tune.yaml --data FORMALGEO7K_FOLDER
extends: reader.yaml
output: runs/reader-tune
start_from: shipped # or the path of a reader.onnx
steps: 6500
minutes: 60
batch_size: 16
reuse: 2
pool_steps: 400
workers: 0
crop: 144
geometry3k_share: 0.21
formalgeo_share: 0.09
school_share: 0.66
ties_steps: 0 # keep the assignment network
learning_rate: 0.0008
