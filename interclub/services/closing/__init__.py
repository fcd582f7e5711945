"""Play-offs, the decisions on promotion and relegation, and closing a season."""
