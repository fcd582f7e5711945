"""Read-only queries for pages, feeds and the API. Their records are frozen, and hold nothing private."""
