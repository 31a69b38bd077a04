"""Rewards for writing CDL (the format, and each section's precision and recall), and for answering."""

from .answers import accuracy_reward, boxed_format_reward
from .functions import PAPER_WEIGHTS, construction_reward, format_reward, image_reward, section_reward, text_reward
from .matching import Score, score_section
from .texts import score_texts

__all__ = [
    "PAPER_WEIGHTS",
    "Score",
    "accuracy_reward",
    "boxed_format_reward",
    "construction_reward",
    "format_reward",
    "image_reward",
    "score_section",
    "score_texts",
    "section_reward",
    "text_reward",
]
