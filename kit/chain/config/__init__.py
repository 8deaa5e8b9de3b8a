"""chain.yml to schedules."""
