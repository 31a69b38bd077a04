"""Figures: constructing them from CDL, tracing their faces and drawing them."""
