"""The rules, free of Flask, SQL, files, the clock and hidden randomness."""
