"""The arbiters of the highest divisions: appointments, reports and allowances (art. 38bis)."""
