"""Logs to store-weeks, with every row accounted for."""
