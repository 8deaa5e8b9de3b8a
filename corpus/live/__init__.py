"""Live weeks: planted situations, what blind writers made of them, and their exports."""
