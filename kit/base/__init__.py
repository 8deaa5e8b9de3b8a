"""Files, dates, numbers and names as people write them."""

VERSION = "0.1.0"
