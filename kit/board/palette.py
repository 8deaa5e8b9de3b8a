"""One colour for each outcome, verdict and arm, and a few words for each free arm, on every page."""

ACCENT, GREY = "#3578d4", "#8d96a3"
OUTCOME_COLOURS = {"right": "#279c78", "referred": "#eab543", "wrong": "#d5392f"}
VERDICT_COLOURS = {
    "COMPLETE": "#1f9d6b",
    "DAYPART-MISSING": "#b0362e",
    "NOT-RECORDED": "#e0483e",
    "OUT-OF-WINDOW": "#e0a010",
    "READING-OUT-OF-RANGE": "#d6479b",
    "IDENTICAL-RUN": "#8465e0",
}
ARM_COLOURS = {
    "reader": ACCENT,
    "cascade": "#8465e0",
    "model_notes": "#d6479b",
    "model_pack": "#e07b39",
    "tuned": "#4fa8a8",
    "vocab_dates": "#a07c3b",
    "vocab": "#c4ab7c",
    "modal": "#74808f",
    "store": "#a6adb7",
}
SECOND_LINE = " · "  # in an axis label, what follows this goes on a line of its own
GLOSSED = {
    "reader": "reader · storeweek, offline",
    "tuned · a ceiling": "tuned · ceiling on known notes",
    "vocab_dates": "vocab_dates · word list and dates",
    "vocab": "vocab · word list",
    "modal": "modal · ignores every note",
    "store": "store · the store's word alone",
}
