"""What the diagram network outputs. Training and reading both go by this layout."""

import string

# The first output has one cell for every 2 x 2 pixels.
FINE_STRIDE = 2
POINT, LINE, CIRCLE = range(3)
FINE_CHANNELS = 3

# The second has one for every 4 x 4: whether a letter is centred there, the way to its point, and which it is.
COARSE_STRIDE = 4
LETTERS = string.ascii_uppercase
STAMPED = "stamped"  # printed over the point by a data set's annotation tool; such a letter overrides the book's
SUFFIXES = ("", "'", "1", "2", STAMPED)
LETTER_HERE = 0
OFFSET = slice(1, 3)
OFFSET_UNIT = 12.0  # pixels
WHICH_LETTER = slice(3, 3 + len(LETTERS))
WHICH_SUFFIX = slice(WHICH_LETTER.stop, WHICH_LETTER.stop + len(SUFFIXES))
COARSE_CHANNELS = WHICH_SUFFIX.stop

# The sides of a picture are padded to a multiple of this.
GRID = 16
