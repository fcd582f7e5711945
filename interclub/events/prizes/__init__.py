"""An event's prizes: what the organiser offers, and who wins it."""
