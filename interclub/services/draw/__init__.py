"""Making, adjusting, importing and publishing the draw (art. 29.c)."""
