"""The arbiters of matches: appointments, reports and allowances (art. 37.d and 38bis)."""
