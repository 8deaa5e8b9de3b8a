"""The one-file week."""
