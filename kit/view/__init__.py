"""One week, drawn."""
