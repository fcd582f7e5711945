"""Who is selected for a closed championship, a delegation or a final, and why."""
