"""What a person can answer about one week, for the page and the workbook alike."""

import re
from collections.abc import Container
from typing import NamedTuple

from kit.base.names import WHOLE_CHAIN
from kit.base.scales import shown
from kit.chain.review import applying, questions
from kit.chain.review.answer_sheet import sheet_key, suggestion, takes
from kit.chain.review.answers import NEVER_AN_EFFECT, SUGGESTED, Kept
from kit.chain.review.questions import text_key
from kit.rules.judge import Result, paired_notes
from kit.rules.week import Entry, Referral, StoreWeek


class Asked(NamedTuple):
    """A row that a person can answer. Where it is about more than one, `store` is WHOLE_CHAIN and `week` is empty."""

    store: str
    week: str
    about: str
    key: str
    takes: str
    suggested: str = ""
    words: str = ""  # of a note that is no concern, for an answer that holds for the same words everywhere
    unit: str = ""
    reading: str = ""

    @property
    def kind(self) -> str:
        return self.key.split("/")[1] if self.key else questions.CORRECTION


# It stands for any question about rows of no known store, where a report is of some stores only.
OF_THE_WHOLE_EXPORT = Asked(
    WHOLE_CHAIN,
    "",
    "Part of the chain's export could not be given to a store. That is answered in the whole chain's report.",
    sheet_key(questions.CHAIN_ROW, text_key("")),
    "",
)


def of_an_answer(kept: Kept) -> Asked:
    return Asked(kept.store, str(kept.week or ""), kept.about, sheet_key(kept.kind, kept.key), "")


class Asking:
    """`chain_notes` are the texts of the notes that were written for every store."""

    def __init__(self, result: Result, week: StoreWeek, chain_notes: Container[str]) -> None:
        self.result, self.week, self.chain_notes = result, week, chain_notes
        self.notes = {note.subject: (note, read) for note, read in paired_notes(week, result.notes)}
        self.entries = {entry.id: entry for entry in week.entries}

    def about(self, kind: str, subject: str, about: str) -> Asked:
        offer, words, entry = "", "", self.entry_of(kind, subject)
        if kind == questions.NOTE and subject in self.notes:
            note, read = self.notes[subject]
            offer, words = suggestion(read.facts or read.likely), "" if read.concern else note.words
        lacking = {word for word, needs in ((SUGGESTED, offer), (NEVER_AN_EFFECT, words)) if not needs}
        return Asked(
            WHOLE_CHAIN if kind == questions.CHAIN_ROW else self.week.store,
            "" if kind in (questions.CHAIN_ROW, questions.ROW) else str(self.week.start),
            about,
            sheet_key(kind, text_key(subject)),
            ", ".join(word for word in takes(kind) if word not in lacking),
            offer,
            words,
            *((entry.unit, shown(entry.reading)) if entry else ()),
        )

    def entry_of(self, kind: str, subject: str) -> Entry | None:
        """The one that a question is about, if any."""
        if kind == questions.NOTE:
            return self.entries.get(self.notes[subject][0].entry or "") if subject in self.notes else None
        if kind in (questions.CHAIN_ROW, questions.ROW, questions.CARRIED, questions.AUDIT):
            return None
        return self.entries.get(subject) or self.entries.get(re.split(r" (?=\S+$|\(1\))", subject)[0])

    def question(self, referral: Referral) -> Asked:
        """A note for every store is asked about once, in words that hold for them all."""
        kind, subject, _ = referral
        if kind not in (questions.NOTE, questions.CARRIED) or subject not in self.chain_notes:
            return self.about(*referral)
        start = str(self.week.start)
        about = f'A note for every store says "{subject[:400]}" What does it mean for the week of {start}?'
        return Asked(WHOLE_CHAIN, start, about, sheet_key(kind, text_key(subject)), ", ".join(takes(questions.CARRIED)))

    def audit(self) -> Asked | None:
        if self.result.status != "decided" or not (outcome := self.result.outcome):
            return None
        found = " ".join(finding.sentence for finding in outcome.findings[:5])
        said = f"{outcome.verdict}, with {outcome.slots_satisfied} of {len(self.week.slots)} slots satisfied. {found}"
        return self.about(questions.AUDIT, applying.audit_subject(self.result), said.strip())
