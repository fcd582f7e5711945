"""Moving over from another system: pulling its season as a rehearsal, and taking that over."""
