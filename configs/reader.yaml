# The embedded interpreter's diagram network, as shipped:
#     planecdl train configs/reader.yaml --data FORMALGEO7K_FOLDER
task: reader
output: runs/reader
steps: 24000
batch_size: 16
crop: 128
learning_rate: 0.004
weight_decay: 0.05
bfloat16: true # turn it off on a processor without bfloat16 instructions
seed: 0

# On Debian and Ubuntu: apt install fonts-liberation fonts-freefont-ttf fonts-dejavu-core fonts-urw-base35
fonts:
  serif_italic:
    - LiberationSerif-Italic.ttf
    - NimbusRoman-Italic.otf
    - FreeSerifItalic.ttf
    - NimbusRoman-Italic.otf
    - LiberationSerif-BoldItalic.ttf
    - C059-Italic.otf
  sans_italic:
    - LiberationSans-Italic.ttf
    - NimbusSans-Italic.otf
    - FreeSansOblique.ttf
    - NimbusSans-Italic.otf
    - NimbusSansNarrow-Oblique.otf
    - NimbusSans-BoldItalic.otf
  sans:
    - NimbusSansNarrow-Regular.otf
    - LiberationSansNarrow-Regular.ttf
    - NimbusSans-Regular.otf
  other:
    - default
    - LiberationSerif-Regular.ttf
    - LiberationSerif-Bold.ttf
    - NimbusRoman-Regular.otf
    - NimbusRoman-BoldItalic.otf
    - LiberationSans-Regular.ttf
    - LiberationSans-Bold.ttf
    - DejaVuSans.ttf
    - DejaVuSerif.ttf
    - P052-Italic.otf
    - NimbusMonoPS-Bold.otf
