"""The pages and the API: a blueprint per job, with its forms."""
