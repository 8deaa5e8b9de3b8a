"""Running an arm over a corpus, recording what it said, and grading it."""
