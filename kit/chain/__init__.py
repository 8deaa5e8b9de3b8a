"""A chain's own files: from chain.yml, terminal exports and notes to store-weeks, and on to the desk report."""
