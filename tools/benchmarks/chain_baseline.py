"""An analyst's pandas script for the benchmark's one week: a verdict for each store, with no notes or evidence.

It reads log.csv in the current folder and writes baseline.jsonl.
"""

import numpy as np
import pandas as pd


def main() -> None:
    rows = pd.read_csv("log.csv", parse_dates=["logged_at"]).drop_duplicates()
    clock = rows["logged_at"].dt.hour * 60 + rows["logged_at"].dt.minute
    rows["day"] = rows["logged_at"].dt.normalize()
    rows["daypart"] = np.select([clock.between(330, 630), clock.between(1140, 1410)], ["OPENING", "CLOSING"], "")
    rows = rows[rows["daypart"] != ""].sort_values(["store", "check", "logged_at"])

    is_cold = rows["check"] == "COLD-HOLD-TEMP"
    rows["outside"] = np.where(is_cold, ~rows["reading"].between(33, 41), rows["reading"] < 135)
    series = ["store", "check", "reading"]
    streak = (rows[series] != rows[series].shift()).any(axis=1).cumsum()
    rows["in_run"] = streak.groupby(streak).transform("size") >= 5

    stores = rows.groupby("store").agg(outside=("outside", "any"), in_run=("in_run", "any"))
    stores["slots"] = rows.drop_duplicates(["store", "day", "daypart", "check"]).groupby("store").size()
    stores["dayparts"] = rows.drop_duplicates(["store", "day", "daypart"]).groupby("store").size()
    ladder = {
        "DAYPART-MISSING": stores["dayparts"] < 14,
        "NOT-RECORDED": stores["slots"] < 28,
        "READING-OUT-OF-RANGE": stores["outside"],
        "IDENTICAL-RUN": stores["in_run"],
    }
    stores["verdict"] = np.select(list(ladder.values()), list(ladder), "COMPLETE")
    stores.reset_index().to_json("baseline.jsonl", orient="records", lines=True)


if __name__ == "__main__":
    main()
