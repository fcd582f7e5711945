"""The national rating: starting it, gathering games, and publishing lists."""
