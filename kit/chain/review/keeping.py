"""Adding a workbook's answers to those that are kept, so that none is lost and no old one comes back."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from kit.base import limits
from kit.base.files import read_text, replacing
from kit.chain.review import questions
from kit.chain.review.answers import STANDS, WITHDRAW, Answers, Kept, read_answers
from kit.chain.review.fact_table import WHAT, Statement
from kit.rules.week import DRIFT_CONFLICT

# An answer to one of these takes the place of the last. To any other question, facts add up until it is settled.
_REPLACED = (questions.NOTE, questions.CARRIED, DRIFT_CONFLICT)


class Filled(NamedTuple):
    """A workbook's answers. `seen` is how many were kept when it was written, where it says."""

    answers: Sequence[Kept]
    seen: int | None


class Added(NamedTuple):
    new: int = 0
    disputed: int = 0

    def __str__(self) -> str:
        return f" {self.disputed} differ from someone else's, and their questions stay open." if self.disputed else ""


def keep(path: Path, books: Iterable[Filled]) -> Added:
    """Nothing that is already kept is changed."""
    if not (books := [book for book in books if book.answers]):
        return Added()
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        history, now = read_answers(path).history, datetime.now(UTC).isoformat(timespec="seconds")
        before = len(history)
        places: dict[object, list[int]] = {}
        for place, kept in enumerate(history):
            places.setdefault(kept.question, []).append(place)
        for book in books:
            for given in book.answers:
                own = places.setdefault(given.question, [])
                unseen = [history[place] for place in own if place >= (book.seen or 0)]
                if new := _as_kept(given, [history[place] for place in own], unseen, book.seen is not None):
                    own.append(len(history))
                    history.append(new._replace(at=now))
        if added := history[before:]:
            text = read_text(path, limits.MAX_TABLE_BYTES) if path.exists() else ""
            text += ("" if text[-1:] in "\n" else "\n") + "".join(kept.as_line() for kept in added)
            with replacing(path) as scratch:
                scratch.write_text(text, "utf-8", "replace")
    return Added(len(added), sum(kept.disputes for kept in added))


def _as_kept(given: Kept, earlier: Sequence[Kept], unseen: Sequence[Kept], knows_when: bool) -> Kept | None:
    """None for one that was handed in before. `unseen` were kept after its workbook was written."""
    if given.given_at and any(kept.hand == given.hand and (kept.given_at or 0) >= given.given_at for kept in earlier):
        return None
    standing = Answers(earlier).standing.get(given.question, [])
    same = [kept for kept in unseen if kept.said[: len(given.said)] == given.said]
    changed_back = standing and standing[-1].hand == given.hand and standing[-1] not in same
    if same and not changed_back:
        # Only a reason or a name can be new, and only while the answer holds.
        noted = all((kept.by, kept.why) != (given.by, given.why) for kept in same) and (given.by or given.why)
        return standing[0]._replace(by=given.by, why=given.why) if noted and standing == same[-1:] else None
    others = [kept for kept in standing if kept in unseen and kept.hand != given.hand and knows_when]
    if any(kept.said[0].answer != WITHDRAW for kept in others):
        return given._replace(disputes=True)
    in_sight = [kept for kept in standing if len(standing) == 1 and (kept not in unseen or not knows_when)]
    return given._replace(said=tuple(dict.fromkeys([*given.said, *_still_holding(given, in_sight)])))


def _still_holding(given: Kept, earlier: Iterable[Kept]) -> list[Statement]:
    adds = given.kind not in _REPLACED and given.said[0].answer in (STANDS, *WHAT)
    return [said for kept in earlier for said in kept.said if adds and said.answer in WHAT]
