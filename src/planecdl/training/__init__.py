"""Training the models that planecdl runs. Needs the `train` extra."""
