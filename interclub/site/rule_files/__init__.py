"""A league's own rulebooks, event presets and rating numbers."""
