"""Whatever time alone makes due."""
