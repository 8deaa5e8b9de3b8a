"""`open_export`: from a chain's files to an Export, whose stores can then be read one at a time."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.coverage import survey
from kit.chain.exports.notes_file import read_notes_file
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.exports.sorted_log import read_logs
from kit.chain.exports.store_weeks import Export
from kit.chain.exports.unplaced import unplaced
from kit.chain.review.answers import Answers
from kit.packs.register import Register


class Extent(NamedTuple):
    """What a person says of an export: the one week to verify, and how far it reaches."""

    week: date | None = None
    since: datetime | None = None
    through: datetime | None = None


@contextmanager
def open_export(
    chain: Chain,
    logs: Sequence[Path],
    note_files: Sequence[Path],
    extent: Extent,
    answers: Answers,
    register: Register,
    other_tables: Iterable[Path] = (),
) -> Iterator[tuple[Export, RowAccount]]:
    """A log that cannot be read raises nothing: it is among `Export.log.failures`, and holds up every week."""
    others = [*note_files, *other_tables, *chain.files.values()]
    with tempfile.TemporaryDirectory(prefix="storeweek-") as scratch, closing(RowAccount()) as account:
        log, tally = read_logs(logs, others, chain, Path(scratch), account)
        coverage = survey(tally, *extent)
        with_notes = {path.resolve(): path for path in (*note_files, *log.with_notes)}
        notes = read_notes_file(with_notes.values(), chain, answers, account, {s.label for s in log.sources})
        wanted = {extent.week} if extent.week else coverage.weeks
        account.add(aside for weeks, aside in notes.places if weeks.isdisjoint(wanted))
        loose_ends, adopted = unplaced(log, chain, answers, account)
        loose_ends = [*loose_ends, *notes.loose_ends.get(WHOLE_CHAIN, ())]
        if not tally.days and not extent.week and not log.failures:
            found = "no row with a store and a check of chain.yml and a time that can be read"
            found += f" ({tally.first_fault})" if tally.first_fault else ""
            failure = InputError(found, "at least one, or --week", ", ".join(map(str, logs)))
            log = log._replace(failures=[failure])
            account.add([Aside(failure.file, None, "", row_account.UNREAD, found)])
        yield Export(chain, log, coverage, extent.week, notes, answers, register, loose_ends, adopted), account
