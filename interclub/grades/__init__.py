"""The register of arbiters: grades, norms from the league and from events, applications and the dossier (art. 9)."""
