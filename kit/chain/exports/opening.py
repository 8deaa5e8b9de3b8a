"""`open_export`: from a chain's files to an Export, whose stores can then be read one at a time."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from kit.base.dates import WEEK
from kit.base.errors import InputError
from kit.base.names import WHOLE_CHAIN
from kit.base.watching import Watch, unwatched
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.coverage import RowsByDay, survey
from kit.chain.exports.history.cache import Cache
from kit.chain.exports.history.cached_files import CachedFiles
from kit.chain.exports.history.far_weeks import FarWeeks
from kit.chain.exports.loading import Loader
from kit.chain.exports.notes_file import read_notes_file
from kit.chain.exports.row_account import Aside, RowAccount
from kit.chain.exports.sorted_log import NUMBERED, sort_rows
from kit.chain.exports.store_weeks import Export
from kit.chain.exports.surveying import survey_logs
from kit.chain.exports.unplaced import unplaced
from kit.chain.review.answers import Answers
from kit.chain.review.fact_table import Statement
from kit.chain.tables.database import working_in
from kit.packs.register import Register

SHORT_HISTORY = 2  # weeks; an export of no more is read whole, and leaves no cache


class Extent(NamedTuple):
    """What a person says of an export: the one week to verify, and how far it reaches.

    `history` is how many weeks, up to that one, a report shows. Rows of other weeks are only counted unless `listed`.
    """

    week: date | None = None
    since: datetime | None = None
    through: datetime | None = None
    history: int = 1
    listed: bool = True


@contextmanager
def open_export(
    chain: Chain,
    logs: Sequence[Path],
    note_files: Sequence[Path],
    extent: Extent,
    answers: Answers,
    register: Register,
    other_tables: Iterable[Path] = (),
    facts: Mapping[str, Sequence[Statement]] | None = None,
    cache: Cache | None = None,
    watch: Watch = unwatched,
) -> Iterator[tuple[Export, RowAccount]]:
    """A log that cannot be read raises nothing: it is among `Export.log.failures`, and holds up every week."""
    week, others = extent.week, [*note_files, *other_tables, *chain.files.values()]
    with tempfile.TemporaryDirectory(prefix="storeweek-") as folder, closing(RowAccount()) as account:
        with working_in(scratch := Path(folder)) as database:
            loader = Loader(database, scratch, chain.exports, account, chain)
            files, paths = CachedFiles(loader, cache if week else None, scratch), loader.logs_among(logs, others)
            loader.load(files.still_to_load(watch(paths, len(paths), "Reading the exports")))
            tally = survey_logs(loader, chain, scratch, with_days=bool(week))
            if week:
                files.join(tally)
            for source in loader.refused:
                tally.days.pop(source, None)
            coverage = survey(tally, week, extent.since, extent.through)
            if is_long := bool(week) and len(coverage.weeks) > SHORT_HISTORY:
                files.keep(tally)
            account.add(Aside(e.file, e.line, "", row_account.UNREAD, e.cause) for e in loader.failures)
            with_notes = {path.resolve(): path for path in (*note_files, *loader.with_notes)}
            notes = read_notes_file(with_notes.values(), chain, answers, account, {s.label for s in loader.sources})
            account.add(aside for weeks, aside in notes.places if weeks.isdisjoint({week} if week else coverage.weeks))
            first = week and max(week - (extent.history - 1) * WEEK, min(coverage.weeks))
            rows, starts = "dated" if week else NUMBERED, {}
            if week and first and is_long:
                far = FarWeeks(loader, chain, coverage, first, week)
                starts = far.starts(notes, facts or {}, answers, cache)
                rows = far.near_rows(starts, scratch, extent.listed)
            log = sort_rows(loader, rows, list(chain.stores), _sheets(tally, loader), scratch / "sorted")
        loose_ends, adopted = unplaced(log, chain, answers, account, week)
        loose_ends = [*loose_ends, *notes.loose_ends.get(WHOLE_CHAIN, ())]
        if not tally.days and not week and not log.failures:
            found = "no row with a store and a check of chain.yml and a time that can be read"
            found += f" ({tally.first_fault})" if tally.first_fault else ""
            failure = InputError(found, "at least one, or --week", ", ".join(map(str, logs)))
            log = log._replace(failures=[failure])
            account.add([Aside(failure.file, None, "", row_account.UNREAD, found)])
        export = Export(
            chain=chain,
            log=log,
            coverage=coverage,
            week=week,
            notes=notes,
            answers=answers,
            register=register,
            loose_ends=loose_ends,
            adopted=adopted,
            first=first,
            starts=starts,
            cache=cache if is_long else None,
            listed=extent.listed,
        )
        yield export, account


def _sheets(tally: RowsByDay, loader: Loader) -> dict[str, frozenset[int]]:
    stores, alike = list(tally.chain.stores), dict[frozenset[int], frozenset[int]]()
    taken = ((number, frozenset(sources) - loader.refused) for number, sources in tally.sources_of_stores().items())
    return {stores[number]: alike.setdefault(sources, sources) for number, sources in taken}
