"""Take the census, and write its counts to data/census.json."""

import json
import sys
from pathlib import Path

from kit.base.files import replacing
from tools.census import take_census

census = take_census()
with replacing(Path(__file__).parents[2] / "data/census.json") as scratch:
    scratch.write_text(json.dumps(census, indent=2) + "\n")
print(
    "{weeks:,} weeks, {violations} break an obligation. {rule_sets_caught} of {rule_sets} broken rule sets caught.\n"
    "A verdict-only grader accepts {verdict_only_accepts:,} of their {broken_answers:,} wrong answers.".format(**census)
)
sys.exit(census["violations"] > 0 or census["rule_sets_caught"] < census["rule_sets"])
