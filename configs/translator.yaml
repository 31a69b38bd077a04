# The translator from English questions to CDL, as shipped. See docs/translator.md.
task: translator
bases:                          # one network is trained for each: any BERTs with one uncased WordPiece vocabulary
  - intfloat/e5-small-v2
word_pieces: 12000              # how many of their embeddings are kept
output: runs/translator
# data: my-pairs                # a folder of further pairs, as .jsonl files

written_share: 1                # of the written pairs that are not held back; less gives a learning curve
pairs_per_wording: 30           # drawn from each wording of each template
figures: 4000                   # lettered problems to compose
mix:                            # the share of each group in a batch
  written: 0.58                 # pairs written one by one
  picture: 0.10                 # those of them that rest on a picture
  template: 0.10
  figure: 0.06
  refusal: 0.04                 # questions with no CDL, from the templates and from `data`
  outside: 0.05                 # pairs from `data`
  outside_picture: 0.07         # those of them that rest on a picture

steps: 5640
# minutes: 86                   # ends the schedule sooner, by the clock
batch_size: 24
encoder_learning_rate: 0.00015
decoder_learning_rate: 0.0015
decay_share: 0.7                # the rates fall to 0 over this last share of the run
dropout: 0
bfloat16: true                  # turn it off on a processor without bfloat16 instructions
threads: 1
workers: 0                      # processes that vary the questions and make the batches
checkpoint_every: 400
