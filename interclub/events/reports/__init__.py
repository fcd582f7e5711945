"""The organiser's report on an event that was held for the federation (art. 14)."""
