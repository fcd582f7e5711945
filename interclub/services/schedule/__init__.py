"""The jobs of the tick: what is due, and doing each of them once."""
