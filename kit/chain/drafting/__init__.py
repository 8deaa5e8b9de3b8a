"""What `kit init` writes: the example, or a chain.yml drafted from a log."""
