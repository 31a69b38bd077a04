"""Answers: writing values, finding them in replies, and comparing them."""
