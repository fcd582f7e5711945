"""Registering for an event without an account: fees, places, the waiting list and check-in."""
