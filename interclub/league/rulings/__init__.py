"""The RTN's review of findings, and the clubs' answers."""
