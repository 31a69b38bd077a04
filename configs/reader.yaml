# The embedded interpreter's three networks, as shipped:
#     planecdl train configs/reader.yaml --data FORMALGEO7K_FOLDER
task: reader
output: runs/reader
steps: 37000
batch_size: 12
crop: 144
geometry3k_share: 0.3 # of the pictures; the rest are our own drawings
formalgeo_share: 0.08
ties_pictures: 9000
ties_steps: 7000
learning_rate: 0.003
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
    - NimbusSansNarrow-Bold.otf
    - FreeSans.ttf
  serif:
    - LiberationSerif-Regular.ttf
    - NimbusRoman-Regular.otf
    - C059-Roman.otf
    - P052-Roman.otf
  script:
    - Z003-MediumItalic.otf
    - Z003-MediumItalic.otf
    - P052-BoldItalic.otf
    - LiberationSerif-Italic.ttf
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
    - URWGothic-Book.otf
    - URWBookman-Light.otf
