"""Calls for closed championships, delegations and finals: their candidates, invitations and entries."""
