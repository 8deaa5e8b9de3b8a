"""Questions, the fact table, and people's answers."""
