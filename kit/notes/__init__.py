"""The note reader: from free text to typed facts, or to a question for a person."""
