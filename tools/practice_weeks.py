"""Write data/practice-weeks.txt again, after a practice set has changed: `python -m tools.practice_weeks`."""

import textwrap

from kit.base.files import shipped, write_text
from kit.base.json_text import read_json
from kit.grading.corpus import load_corpus
from kit.grading.practice import LIST, mark_of


def main() -> None:
    sets = [path.parent for path in shipped("corpus").rglob("about.json") if read_json(path)["kind"] != "unseen"]
    marks = {mark_of(case.week) for folder in sets for case in load_corpus(folder).cases if case.week}
    write_text(shipped(LIST), textwrap.fill(" ".join(sorted(marks)), 120) + "\n")


if __name__ == "__main__":
    main()
