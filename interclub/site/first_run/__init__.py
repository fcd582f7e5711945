"""The guide from an empty installation, or from the last season, to published fixtures and invitations."""
