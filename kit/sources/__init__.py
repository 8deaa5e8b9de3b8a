"""Where store-weeks come from."""
