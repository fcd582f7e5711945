"""Dividing the teams over series, and giving them their pairing numbers (art. 29.c)."""
