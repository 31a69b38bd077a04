"""Rewards for writing CDL: the format, and precision and recall for each section."""

from .functions import PAPER_WEIGHTS, construction_reward, format_reward, image_reward, section_reward, text_reward
from .matching import Score, score_section
from .texts import score_texts

__all__ = [
    "PAPER_WEIGHTS",
    "Score",
    "construction_reward",
    "format_reward",
    "image_reward",
    "score_section",
    "score_texts",
    "section_reward",
    "text_reward",
]
