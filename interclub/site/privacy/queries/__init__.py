"""Finding, exporting and erasing what is held about one person."""
