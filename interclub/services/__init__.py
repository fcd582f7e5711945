"""One function per use case. Nothing else writes."""
