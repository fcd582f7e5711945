"""Play-offs, promotion and relegation, and closing a season."""
