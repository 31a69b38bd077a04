# The embedded interpreter's three networks, from nothing:
#     planecdl train configs/reader.yaml --data FORMALGEO7K_FOLDER
task: reader
output: runs/reader
steps: 20000
batch_size: 144
reuse: 6 # a sixth of each batch is newly drawn, and the rest comes from the pool
pool_steps: 500 # about 3 GB, on the GPU if there is one
workers: 7
crop: 176
geometry3k_share: 0.14 # of the pictures
formalgeo_share: 0.1
school_share: 0.58 # of our own drawings, which are the rest; the others look like the textbooks'
ties_pictures: 22000
ties_steps: 11000
learning_rate: 0.003
weight_decay: 0.05
bfloat16: true # turn it off on a processor without bfloat16 instructions
seed: 0

# On Debian and Ubuntu: apt install fonts-liberation fonts-freefont-ttf fonts-dejavu-core fonts-urw-base35 fonts-mathjax
#   fonts-cmu fonts-stix fonts-crosextra-carlito fonts-crosextra-caladea fonts-open-sans fonts-roboto-unhinted
#   fonts-comic-neue fonts-dkg-handwriting fonts-breip fonts-sjfonts fonts-rufscript fonts-bwht fonts-humor-sans
# Pillow does not follow the link to MathJax's folder, so those fonts have their paths.
fonts:
  serif_italic:
    - LiberationSerif-Italic.ttf
    - NimbusRoman-Italic.otf
    - FreeSerifItalic.ttf
    - NimbusRoman-Italic.otf
    - LiberationSerif-BoldItalic.ttf
    - C059-Italic.otf
    - STIXGeneral-Italic.otf
    - Caladea-Italic.ttf
  sans_italic:
    - LiberationSans-Italic.ttf
    - NimbusSans-Italic.otf
    - FreeSansOblique.ttf
    - NimbusSans-Italic.otf
    - NimbusSansNarrow-Oblique.otf
    - NimbusSans-BoldItalic.otf
    - Carlito-Italic.ttf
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
    - STIXGeneral-Regular.otf
    - Caladea-Regular.ttf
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
  office:
    - LiberationSans-Regular.ttf
    - LiberationSans-Regular.ttf
    - NimbusSans-Regular.otf
    - LiberationSans-Bold.ttf
    - DejaVuSans.ttf
    - DejaVuSans.ttf
    - DejaVuSans-Bold.ttf
    - Carlito-Regular.ttf
    - Carlito-Bold.ttf
    - OpenSans-Regular.ttf
    - OpenSans-Semibold.ttf
    - Roboto-Regular.ttf
    - Roboto-Medium.ttf
    - ComicNeue-Bold.otf
    - URWGothic-Book.otf
    - cmunss.ttf
  tex:
    - /usr/share/fonts/opentype/mathjax/MathJax_Main-Regular.otf
    - cmunrm.ttf
    - /usr/share/fonts/opentype/mathjax/MathJax_Main-Regular.otf
    - cmunrm.ttf
    - cmunbx.ttf
  tex_italic:
    - /usr/share/fonts/opentype/mathjax/MathJax_Math-Italic.otf
    - /usr/share/fonts/opentype/mathjax/MathJax_Math-Italic.otf
    - /usr/share/fonts/opentype/mathjax/MathJax_Math-Italic.otf
    - /usr/share/fonts/opentype/mathjax/MathJax_Math-Italic.otf
    - /usr/share/fonts/opentype/mathjax/MathJax_Math-BoldItalic.otf
    - STIXGeneral-Italic.otf
  hand:
    - dkg.ttf
    - Breip.ttf
    - Delphine.ttf
    - SteveHand.ttf
    - Rufscript010.ttf
    - ComicNeue-Regular.otf
    - ComicNeue-Italic.otf
  hand_capitals:
    - Humor-Sans.ttf
    - BecauseWeBuild-Regular.otf
    - BecauseWeConnect-Regular.otf
    - BecauseWeLearn-Regular.otf
    - BecauseWeMentor-Regular.otf
    - BecauseWeOrganize-Regular.otf
  symbols:
    - DejaVuSans.ttf
    - LiberationSerif-Italic.ttf
    - LiberationSans-Regular.ttf
    - STIXGeneral-Regular.otf
