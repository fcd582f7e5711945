"""Reserves, complaints, appeals and circulars."""
