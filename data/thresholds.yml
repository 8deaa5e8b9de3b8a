# A run is ACCEPT only when it is finished, graded against a key and inside every one of these. Otherwise it is HOLD.
# They are a choice, not a measurement. A workspace's own data/thresholds.yml replaces any that it names.
most_wrong: 0.01           # share of weeks
most_hidden: 0.005         # share of live weeks
most_referred: 0.30        # share of weeks
most_false_complete: 0     # weeks
most_failed: 0             # weeks with a failure at any station
most_refusal_hits: 0
fewest_weeks: 30
