"""`kit.verify`: the one way from a source of weeks to results. Start at `pipeline`."""
