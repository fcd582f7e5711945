"""Every change to an event."""
