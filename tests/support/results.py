"""A board's result in one sign, seen from the home side: + and - for one absence, x for both."""

RESULTS = {"1": "1-0", "=": "1/2-1/2", "0": "0-1", "+": "1-0F", "-": "0-1F", "x": "0-0F"}
