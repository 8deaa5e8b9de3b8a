"""Signs that an export was misread, and the questions that they raise."""
