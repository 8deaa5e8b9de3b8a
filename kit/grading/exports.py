"""An export as a corpus: read once, and then put through the pipeline again under any arm's stored answers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from kit.chain.config.chain import Chain
from kit.chain.config.chain_yml import read_chain
from kit.chain.exports.loading import tables_under
from kit.chain.exports.opening import open_export
from kit.chain.exports.rows import Cells
from kit.chain.exports.store_weeks import StoreWeeks
from kit.chain.review.answers import Answers
from kit.packs.register import Register
from kit.rules.answer import Answer, NoteReading
from kit.rules.judge import Result
from kit.rules.source import SourceWeek
from kit.rules.standard import Standard
from kit.rules.week import StoreWeek
from kit.verification.exports import extent_of, facts_of, standard_for
from kit.verification.job import Job
from kit.verification.pipeline import Known, verify_store


class StoreOfExport(NamedTuple):
    """One store's weeks, oldest first. People's answers are left out, since it is the arm that is graded."""

    chain: Chain
    weeks: Sequence[SourceWeek]
    known: Known

    @staticmethod
    def shown(source: SourceWeek) -> StoreWeek | None:
        notes = tuple(note for note in source.week.notes if note not in source.withheld)
        return None if source.error else replace(source.week, notes=notes)

    def result(self, week: StoreWeek, answer: Answer, others: Mapping[str, Answer], standard: Standard) -> Result:
        """`others` has the answers for earlier weeks, by file. The notes of one that has none are unread."""
        earlier = [each for each in self.weeks if each.week.start < week.start]
        own = next(each for each in self.weeks if each.week.start == week.start)
        own = own._replace(week=replace(week, notes=(*week.notes, *own.withheld)))

        def stored(asked: StoreWeek) -> Answer:
            unread = Answer(
                notes=[NoteReading(note.text, "unread", "is not in the key's weeks") for note in asked.notes]
            )
            return answer if asked.start == week.start else others.get(asked.file, unread)

        return verify_store([*earlier, own], stored, standard_for(self.chain, standard), self.known)[-1]


def read_export(
    path: Path, register: Register | None, first_and_last: Sequence[date]
) -> tuple[list[StoreOfExport], list[Path]]:
    """The stores, and the files that they come from: chain.yml, and the logs and `notes` beside it."""
    chain, folder = read_chain(path), path.parent
    tables = list(tables_under(folder))
    job = Job(paths=[folder], notes=[each for each in tables if each.stem.casefold() == "notes"])
    if first_and_last:  # a day more, for a last window that runs past midnight
        job = replace(job, since=str(first_and_last[0]), through=str(first_and_last[1] + timedelta(7)))
    known = Known(facts_of(chain, job), confirm_excuses=chain.confirm_excuses)
    with open_export(chain, job.paths, job.notes, extent_of(chain, job), Answers(), register or {}) as (export, _):
        if export.log.failures:
            raise export.log.failures[0]
        cells = Cells(chain, export.log.sources)
        stores = [
            StoreOfExport(chain, list(StoreWeeks(export, chain.stores[name], rows, cells).weeks()), known)
            for batch in export.log.batches
            for name, rows in export.log.by_store(batch)
        ]
    return stores, [path, *tables]
