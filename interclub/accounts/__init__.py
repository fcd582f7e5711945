"""Logging in, roles and invitations."""
