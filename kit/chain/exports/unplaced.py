"""Rows and files that cannot be given to any store, and the weeks that they hold up."""

import os
from collections import Counter
from datetime import date
from pathlib import Path
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.files import file_digest
from kit.base.names import WHOLE_CHAIN, Names, nearest
from kit.base.readings import is_blank
from kit.chain.config.chain import Chain
from kit.chain.exports import row_account
from kit.chain.exports.row_account import RowAccount, of_its_week
from kit.chain.exports.rows import Cells, LogRow
from kit.chain.exports.sorted_log import SortedLog
from kit.chain.review.answers import LEAVE_OUT, STORE_IS, Answers
from kit.chain.review.questions import CHAIN_ROW, LooseEnd
from kit.chain.tables.records import SUMMARY
from kit.rules.week import Referral

ROWS_OF_A_REAL_STORE = 5  # fewer under one name may be a slip for any store
MOST_ASKED = 1000  # past this, one question stands for the rest


class Unplaced(NamedTuple):
    """`adopted` has the rows that a person has given to a store."""

    loose_ends: list[LooseEnd]
    adopted: dict[str, list[LogRow]]


def unplaced(log: SortedLog, chain: Chain, answers: Answers, account: RowAccount, week: date | None) -> Unplaced:
    adopted: dict[str, list[LogRow]] = {}
    loose_ends = {
        LooseEnd(
            Referral(CHAIN_ROW, with_content(error), f"An export was not read ({error}). Is it to be left out?")
        ): None
        for error in log.failures
    }
    cells, any_store = Cells(chain, log.sources), next(iter(chain.stores.values()))
    rows_of = Counter(row.store for row in log.of_no_store())
    causes: dict[str, str] = {}
    # A check of no daypart leaves no empty slot to show whose its rows may be.
    slotted = {check for pattern in chain.patterns for daypart in pattern.dayparts for check in daypart.checks}
    for row in log.of_no_store():
        store, check = row.store, cells.check(row.check)
        if check is None and not row.fault:
            check = _check_of_unit(row, cells)
        aside = cells.aside(row, "", row_account.UNREAD)
        if harmless := _harmless(row, check, log.sources[int(row.sheet)].other_stores):
            account.add(
                [of_its_week(aside._replace(cause=harmless), cells.weeks_of(row, any_store) if week else None, week)]
            )
            continue
        if store not in causes:
            expected = nearest(store, chain.stores) if len(causes) < 20 else "a store of chain.yml"
            causes[store] = f"the store {store[:60]!r}; expected {expected}" if store else "no store"
        aside = aside._replace(detail=row.fault or causes[store])
        weeks = cells.weeks_of(row, any_store)
        if store and rows_of[store] >= ROWS_OF_A_REAL_STORE:
            question = (
                f"The log has {rows_of[store]:,} rows of {causes[store]}. Whose are they, or are they to be left out?"
            )
            loose_end = LooseEnd(Referral(CHAIN_ROW, store, question), weeks, check if check in slotted else None)
        else:
            question = f"A row that may be any store's cannot be read ({aside}). Whose is it, or is it to be left out?"
            loose_end = LooseEnd(Referral(CHAIN_ROW, row.subject, question), weeks)
        if len(loose_ends) >= MOST_ASKED and loose_end not in loose_ends:
            question = f"More than {MOST_ASKED:,} rows have no known store. Are they all to be left out?"
            loose_end = LooseEnd(Referral(CHAIN_ROW, f"{rows_of.total()} rows", question))
        said = answers.to(WHOLE_CHAIN, None, CHAIN_ROW, loose_end.referral.subject)
        if (
            said
            and said[0].answer == STORE_IS
            and said[0].what in chain.stores
            and loose_end.referral.subject in (store, row.subject)
        ):
            adopted.setdefault(said[0].what, []).append(row)
            continue
        left_out = said and said[0].answer == LEAVE_OUT
        account.add([of_its_week(aside._replace(cause=row_account.LEFT_OUT) if left_out else aside, weeks, week)])
        loose_ends[loose_end] = None
    return Unplaced(sorted(loose_ends, key=lambda loose_end: loose_end.referral), adopted)


def with_content(error: InputError) -> str:
    """The subject of a question about a whole file. Next week's can have the same name and the same fault."""
    paths = (Path(name) for name in (error.file, error.file.rpartition(" [")[0]))
    return f"{error} {next((file_digest(path) for path in paths if path.is_file() and os.access(path, os.R_OK)), '')}"


def _check_of_unit(row: LogRow, cells: Cells) -> str | None:
    """In any pattern, since the row's store is not known."""
    name = row.check or row.unit
    if row.check and row.unit:
        return None
    units = (unit for pattern in cells.chain.patterns for unit in pattern.units_named(name))
    return next((unit.serves for unit in units), None) or cells.check(name)


def _harmless(row: LogRow, check: str | None, others: Names) -> str | None:
    if others.find(row.store):
        return row_account.OTHER_STORE
    named = row.check or ("" if row.column else row.unit)
    undated = not any(map(str.isdigit, row.logged_at)) and not row.fault.startswith("the ")
    if undated and ((check is None and not (named and row.reading)) or (row.column and not row.reading)):
        return SUMMARY
    if check is None and not row.fault and not is_blank(named):
        return row_account.UNDECLARED_CHECK
    return (
        row_account.NO_READING
        if all(map(is_blank, (row.reading, row.comment, row.form_comment))) and not row.fault
        else None
    )
