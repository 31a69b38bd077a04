"""Trains the embedded interpreter's network on figures that we construct and draw ourselves."""
