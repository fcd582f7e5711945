"""The rules of the team league. `judge.judge` is the way in."""
