"""The rules of a kitchen's own plan: the slots that entries open."""
