"""The reader's tuned numbers, by the step that uses them.

Lengths are in pixels of the detector's input, costs are negative log-likelihoods in nats, grey levels run from 0 to
255, and scores from 0 to 1, unless a line says otherwise. What the networks were trained with is not tunable, and
stays in `channels.py`, `features.py` and `recogniser.py`.
"""

# Preparing the picture. Lengths are in the picture's own pixels.
WORKING_SIDE = 1200  # a longer side is shrunk, once the margins are gone
PAGE_SIDE_SHARE = 0.58  # of the picture's side, that the detector is shown
MIN_PAGE_SIDE, MAX_PAGE_SIDE = 164, 224  # of a square with the area of the detector's input
MAX_PAGE_LENGTH = 640
PAGE_BORDER = 6
DARK_PAPER = 100  # darker paper is inverted
BLANK_PAPER = 235  # nothing lighter is ink
WHITE_PAPER = 245  # darker paper is whitened
EVEN_PAPER = 3  # paper that varies less is evenly lit
BLUR_STEP = 20  # a picture whose neighbouring pixels never differ by more, at 400 a side, is only light and shade
LIGHT_PAPER = 200  # what lies on darker paper may be the page itself, and so may a panel on lighter
PANEL_SHARE, OUTLINE_CONTRAST = 0.85, 40  # a panel is tinted along this share of its edges, and has no outline
FAINT_INK = 90  # lighter ink has its contrast stretched
LIGHT_INK = 160  # transparent pictures with nothing darker were drawn for a dark page
LABELLED_SIDE = 1.25  # of a figure with its labels, over that of the figure
CROP_MARGIN = 0.5 + 0.3j  # left round a figure that is cut out of its page, in its sides

# Grids and ruled paper, in the picture's own pixels.
RULING_STRIPS, RULING_STRIP = 8, 18  # how many upright strips are searched for level lines, and how wide they are
MIN_RULED_LINES, RULING_JITTER = 5, 0.04  # and how much their gaps may differ
RULED_SHARE, RULED_HEIGHT = 0.25, 0.45  # of the strips, and of their height
RULING_WIDTH, RULING_RUN = 0.005, 0.06  # of the picture's side: the widest line, and the shortest stretch of one
RULING_CONTRAST, RULING_LEVEL = 7, 90  # the faintest line against its paper, and the darkest
RULING_SPREAD = 1.25  # how much darker than the usual a line may be
RULING_DEPTH, GRID_DEPTH = 0.65, 0.78  # ruled lines, and a grid's, are paler than this share of the figure's ink
INK_PERCENTILE = 99.9
MARGIN_DEPTH = 0.4  # of the ink; a margin line may be this dark, however pale the others are
HEAVY_RULING = 0.7  # of the usual depth; paler lines only subdivide the squares
SQUARE_GRID = 0.03

# Passes of the detector.
ZOOMS = (1, 1.35, 0.8)  # one for each pass
MIN_FIGURE_SHARE = 0.6  # a figure that takes up less of the picture's side is cut out of it
RIVAL_COST = 1.0  # readings whose costs differ by less are of like weight
SIDEWAYS_LEGIBILITY, UPRIGHT_LEGIBILITY = 0.55, 0.73  # a less legible picture may be on its side, or upside down
ILLEGIBLE_CHANCE = 0.4  # and so may one with a clear letter or text that reads so badly
LETTERS_ONLY = 0.75  # of the legibility of a text with no digit, as a digit on its head may look like a letter
TURN_MARGIN, MIN_TURNED_LEGIBILITY = 0.04, 0.55  # how much better it must read when turned, and how well
CROWDED_POINTS = 45  # a figure with more is slow to construct, and no other zoom would read it rightly
MAX_RIVALS = 6
MAX_GUESSED_POINTS = 2

# Detection.
POINT_FLOOR, LETTER_FLOOR, LABEL_FLOOR = 0.1, 0.1, 0.16
MAX_PEAKS = 60
PEAK_SHIFT = 1.35  # the centre of mass of nine cells falls short of the peak by this factor
CLEAR_POINT, CLEAR_LETTER, CLEAR_LABEL = 0.3, 0.3, 0.5  # the scores of what is surely there
MAX_LINE_COVER = 0.2  # of the page; a texture has more
MAX_ROUGH_SHARE, ROUGH_STEP = 0.5, 12  # of the pixels that differ from their neighbour by so many grey levels
MINOR_STROKE = 0.3  # of the longest; a dash or an underline in the prose is shorter
LOOSE_INK_LEVEL, LOOSE_INK_CHROMA = 180, 50  # leaders and dimension lines are darker, and less colourful
USUAL_TEXT_HEIGHT = 12
LETTER_REACH = 2.5  # in heights of a text, from a letter to its point
TEXT_PADDING, LETTER_BOX = 3 + 2j, 1.2  # added to a text's box; and the side of a letter's, in heights of a text

# Tracing lines and circles.
LINE_SLACK = 2.4  # how far a point may lie off a line that it is on
LINE_WEAKEST, LINE_MEAN = 0.22, 0.5  # of the line map between two joined points
FAINT_LINE_MEAN, FAINT_LINE_LENGTH = 0.33, 18  # a fainter line counts if it is this long and the picture has its ink
INK_CONTRAST, INK_LEVEL, INK_COVER = 35, 215, 0.93  # of such a line
CENTRE_GAP = 6  # a circle's centre is added as a point where none is this near
LETTER_GAP, LETTER_ADDS_POINT = 11, 0.35  # and so is the spot that a letter of this score points at
ADDED_POINT_SCORE = 0.05
ANGLE_RING, MAX_ANGLE_RING = 0.36, 26  # of its shortest arm, and in pixels: a circle that is only its angles' arcs
ARC_END_GAP, ARC_END_OPENING = 9, 0.6  # a point is added at an arc's end with none so near; the gap is in radians
MAX_CIRCLES = 12
CIRCLE_TRIALS, CIRCLES_REFINED, CIRCLE_TRIAL_REACH = 160, 4, (8, 60)  # for each circle of several
MIN_CIRCLE_RUN, MIN_FRESH_RUN = 0.62, 0.5  # in radians: its shortest arc, and what no other circle may have of it
MIN_CIRCLE_LENGTH, CIRCLE_USED = 24, 4  # the least of it that no other has; and how near a cell is that it takes
TOUCH_REACH = 5  # in 72nds of a turn: how far short of where it touches a stroke an arc may fade
SAME_MEETING, TOUCH_SLACK, MEETING_SCORE = 5, 2, 0.5  # of two strokes; a line's gap to a circle; an added point's score
MIN_LETTERS = 3  # a circle in a figure with fewer is about its regions, and its meetings with lines are mended
MIN_CIRCLE_CELLS, MIN_CIRCLE_ARC, MIN_CIRCLE_RADIUS = 25, 0.6, 6  # the arc is in lit cells for each pixel of radius
CIRCLE_VOTE, CIRCLE_FIT, CIRCLE_CLEAR = 2, 3.5, 6  # how near a cell must be to vote, to be fitted, to be used up
MIN_SECTOR_BULGE = 3  # of an arc over its chord
ON_CIRCLE_LIGHT = 0.12
ARC_LIGHT, ARC_COVER = 0.3, 0.7  # a drawn arc is this bright along this share of its length

# Naming points.
UNLETTERED_COST = 6.0  # a name of the question stands for a point that has no letter
ABSENT_COST = 9.0  # or for none in the picture
UNLETTERED_CENTRE_COST, ABSENT_CENTRE_COST, OFF_CENTRE_COST = 2.0, 5.0, 3.0  # the same, for a centre
UNDRAWN_COST = 2.5  # a segment of the question is not drawn
OTHER_LETTER_COST = 5.0  # the point has another letter
STAMPED_OVER_COST = 1.5  # a printed letter names a point that has a stamped one
FAINT_POINT, FAINT_POINT_COST = 0.5, 2.0  # beside so faint a point, a letter is more often a value
MAX_UNASKED_COST = 3.5  # of a letter that the question does not use
MIN_LETTER_LOGP = -6.0  # below it, a letter is never the one that is wanted
MIN_SUFFIX_CHANCE = 0.03  # a prime is small, so it never rules a name out
READING_WEIGHT, POINT_WEIGHT = 0.7, 0.6  # of the letter's and the point's log-probabilities
LETTER_SPREAD, LETTER_FALL = 6, 1.5  # the scale and power of the cost of a letter's missing its point
FULL_SCORE = 0.6  # a higher score makes a letter or a point no likelier
OWNED_COST, OWNED_SCORE, OWNED_LOGP = 1.8, 0.4, -0.5  # a letter as clear as this owns its point
SPARE_NAME_TILT = 0.3  # spare names go down the page, and from left to right along a level line
DOT_LIGHT = 0.35
STAMP_REACH, STAMP_MISS = 5, 17  # how far a stamp lands from its own dot, and from the corner that it missed
TANGENT_SLACK = 3  # a line that enters a circle by less only touches it
NAMING_BEAM, NAMING_BEAM_COST, NAMING_OPTION_COST = 24, 5.0, 7.0

# Centres and tangents.
CENTRE_SLACK = 0.06  # in radii: how far off the middle a point may be that only looks like the centre
NAMED_CENTRE_SLACK, NAMED_CENTRE_PIXELS = 0.1, 4  # and one that the question calls so, or that names the circle
GRAZING_ANGLE = 0.2  # in radians, between a tangent and the circle's own direction
TANGENT_REACH = 1.04  # in radii from the centre: a stroke that gets no further is a piece of the arc

# Reading texts.
MAX_TRANSCRIPTION_COST, MAX_TRANSCRIPTIONS = 2.5, 3
TWIN_COST = 2.0  # of reading 1 for l, or l for 1
SAME_SPOT = 3  # a text this near to a likelier letter is that letter
ROOMY_BOX = 0.6 + 0.2j  # added to a text's box for its second reading, in its heights
FRACTION_SCORE = 0.9
FRACTION_INK = 170
FRACTION_REACH = 1.7  # of the patch that is searched for a bar, up and down, in heights of the text's box
FRACTION_BAR, FRACTION_OFF_MIDDLE = 0.25, 0.9  # the shortest bar, and how far over or under the middle it lies
FRACTION_WIDTH, FRACTION_TALLER = 1.6, 1.15  # in heights; a wider box is searched only if so much taller than another
FRACTION_HALVES = 1.3  # how much taller one half may be than the other
FRACTION_GAP, FRACTION_NEIGHBOUR = 0.8, 1.7  # the widest gap to a character beside it, and the tallest, in halves

# Second looks at texts. Lengths are in heights of a text.
INK_STEP = 45  # a glyph is this much darker than what lies round it
SECOND_LOOK_CHANCE, SECOND_LOOK_SCORE = 0.7, 0.6  # how legible a text must be to count, and the score that it gets
DOUBTFUL_CHANCE, VULGAR_CHANCE = 0.6, 0.3  # a less legible text is reread; a glyph such as ½ never scores high
CLEAR_DIGITS = 0.9  # less legible digits may be a vulgar fraction
SPACE = 0.36  # a wider gap between digits is a space
REREAD_MARGINS, GLYPH_GAP = (0.3 + 0.15j, 0.5 + 0.35j), 0.6  # round a text that is reread; in pixels, between glyphs
MIN_SLANT, SLANT_REACH, SLANT_ASPECT = 0.17, 1.6, 1.4  # the sine of its line's slope; how near it is; how long
WIDEST_SPACE, CLUSTER_GAP = 0.75, 0.4
THINNEST_TEXT, TALLEST_TEXT, LONGEST_TEXT = 0.3, 2.2, 8
TOUCHING, TOUCHING_SHARE = 2.2, 0.1  # in pixels; a blot with more of its ink so near a stroke is a mark
LOOKALIKE_CHANCE = 0.7  # the legibility of an italic x that the recogniser took for a or z

# Written coordinates and measures.
NOTE_MARGIN = 24  # in the picture's own pixels
NOTE_CHANCE = 0.5  # a less legible text with a bracket may be a pair of coordinates
NOTE_REACH, MAX_NOTE_CHOICES = 1.5, 7000  # in heights of a note, to its point; of ways to give notes to points

# Leaders and dimension lines.
LEADER_STEP, LEADER_LEAP = 3.6, 8  # along a stroke, and over a line that it crosses
LEADER_LENGTH, LEADER_TURN = 160, 0.8  # the longest; and the sharpest turn in a leap, in radians
FRINGE_SHARE = 0.6  # with more of its ink within a step of the figure, a stroke is no leader
MAX_LOOSE_INK = 4000  # with more spots than this, no leader is followed
LEADER_POSSIBLE, LEADER_LIKELY = 0.006, 0.2  # by the detector
ARROWHEAD_WIDTH, ARROWHEAD_BONUS = 1.5, 30  # in widths of the stem; and how much further such a stroke may end
ANGLE_ARC_STEPS, ANGLE_ARC_SPREAD = 4, 1.3  # a stroke so long, whose radii differ so little, is an angle's arc
OPPOSITE_STROKES = 2.8  # in radians, between the two halves of a dimension line
DIMENSION_BAND, DIMENSION_STEP = 4.0, 3.0  # how far it may pass from its text's middle, and between probes along it
DIMENSION_OFF_MIDDLE, DIMENSION_COVER = 0.15, 0.75  # of its length
DIMENSION_OVERRUN, DIMENSION_ASIDE, DIMENSION_UNDRAWN, MIN_DIMENSION_MERIT = 0.4, 0.1, 0.2, 0.3
DIMENSION_ASIDE_REACH, MIN_DIMENSION_INK = 1.2, 12  # in text heights, from a text to a line beside it; spots so near
EXTENSION_COST = 0.1  # a loose end is sooner that of an extension line than what is measured
HEIGHT_COST = 0.05  # a line that runs from a point to another is meant sooner than a height
ARROWHEAD_LENGTH = 7
ARROW_INK = 190
ARROW_REACH, ARROW_STEM, ARROWHEAD_HALF = 1.5, 0.3, 0.42  # in text heights: from its text; its stem's and head's widths
SIDE_WIDTH = 3.5  # of the band round a side of the figure that is never wiped
ARROWHEAD_COLUMNS = 4  # in the picture's own pixels

# Assigning labels to parts of the figure.
HYPOTHESIS_COST = 3.0  # the most that a hypothesis worth trying costs over the best
ASSIGNMENT_BEAM = 12
CLASH_COST = 5.0  # two values on one thing
LONE_NUMBER_COST = 3.0  # an angle is numbered 3, say, and no other is numbered
NESTED_COST = 1.5  # values for a whole and its part on one side of a line, with no dimension line
ROLE_WEIGHT, MIN_ROLE_LOGP = 0.4, -6  # of what the detector takes a text to be about
MIN_TARGET_LOGP = -9
EVEN_LABEL_SCORE, LABEL_SCORE_WEIGHT = 0.3, 6  # a label of this score is as likely as not
ANGLE_SPREAD, OFF_ANGLE_COST = 25, 1.5  # in degrees; and the most that it costs to be drawn unlike its value
LENGTH_SPREAD, OFF_SCALE_COST, IN_SCALE_BONUS = 0.12, 3.5, 1.5  # the spread is of the lengths' logarithms
WANTED_BONUS = 3.0  # the question uses this name
ARC_BONUS = 2.5  # a small arc runs across the angle
MIN_ARC_RADIUS, ARC_SLACK = 4, (2, 0.15)  # its radius varies by so many pixels, and such a share
DIMENSION_BONUS = 5.0  # a dimension line runs along all of it
REFLEX_BONUS, REFLEX_REACH = 6.0, 4  # an arc runs the long way round the vertex, within so many text heights
CROSSED_RIM_COST = 4.0  # a circle runs between a value inside it and a vertex outside
UNSTRUCK_COST, STRUCK_SHARE = 3.0, 0.35  # another segment runs through this middle share of the text
WHOLE_BONUS, CENTRED_SHARE = 2.0, 0.06  # a value is midway along a side and a part of it, to this share of the side
ARC_VALUE_REACH, ARC_VALUE_SHARE = 2.5, 0.2  # in text heights from an arc; and of the arc, from its middle
FAR_SIDE_COST, FAR_SIDE_RATIO = 2.0, 2.0  # a value is so many times nearer to another segment that it is midway along
TIP_COST = 2.0  # a length is that of a line's loose end
STRAIGHT_ANGLE = 0.08  # in radians: an angle as near to 0 or 180° takes no label
UNLIKE_ANGLES = 0.35  # in radians, between angles whose arcs only point them out

# What is taken from how the figure is drawn.
CONVENTION_CHANCE = 0.6  # conventions are added only where every value is this legible
COMPOUND_LINES = 6  # a lettered figure with fewer lines is no compound shape
UPRIGHT_SLACK = 0.025  # in radians, off level or upright
NODE_SLACK, TICK_SLACK = 0.14, 0.3  # in squares of the grid: how far off its node a point, or a number, may be
AXIS_NUMBERS = 3  # the fewest along each axis, where there is no grid
TICK_REACH, AXIS_WIDTH = 2.2, 2.5  # in text heights, from an axis to its numbers; and of what is wiped

# Shading.
TINT_LEVEL = 222  # no channel of bare paper is darker
MIN_SHADE_CELLS, SHADED_SHARE = 8, 0.4
MISSED_SHADING = 0.06  # of the shaded faces: how much shading may lie outside them, or bare paper inside
MIN_SATURATION, BLACK_VALUE = 0.1, 0.3  # a paler tint is grey, and a darker one black

# A printed question. Lengths are in heights of its capitals, unless a line says otherwise.
PDF_SIDE = 1800  # in pixels, of a PDF page's longer side
OCR_SIDE = 800  # in pixels: the longest side that the text detector is shown
PROSE_ASPECT = 1.8  # a shorter line is no sentence
NOTE_ASPECT = 6  # a shorter row of ink within a figure is no note
MAX_SKEW = 0.012  # in radians; a page that is turned further is straightened
UPRIGHT_SCORE = 0.85  # the mean score of a line that is the right way up
MIN_PRINT_HEIGHT, MAX_PRINT_ZOOM = 28, 3  # in pixels; a page with lower lines is enlarged
PRINT_INK = 175
PRINT_MARGIN = (0.3, 0.15)  # across and down, round a line that is read
GLYPH_IN_BOX, TALLEST_GLYPH = 1.3, 2.5  # in heights of its text's box, and of capitals
SAME_ROW, WORD_GAP, WIDE_GAP, LINE_GAP = 0.6, 1.6, 4.0, 1.5
FRACTION_HEIGHT, STACK_GAP = 1.25, 0.6  # the least that a fraction is high, and the widest gap by its bar
ARC_SIGN_WIDTH = 0.9
UNREAD_GAP = 0.8  # a glyph with no character read this near to it was passed over
REPAIR_CHANCE = 0.9  # that a guess at a sign or a letter is right
