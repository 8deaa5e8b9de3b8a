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
plans_hold = all(not each["violations"] and all(each["broken_versions_caught_in"].values()) for each in census["plans"])
print(f"The keys of a chain's plan {'meet' if plans_hold else 'do not meet'} their second statement.")
sys.exit(not plans_hold or census["violations"] > 0 or census["rule_sets_caught"] < census["rule_sets"])
