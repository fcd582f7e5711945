"""Reserves, complaints and appeals, from filing to outcome; and the RTN's circulars."""
