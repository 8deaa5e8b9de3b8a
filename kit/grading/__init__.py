"""Runs, graders, comparisons and paid calls."""
