"""Rows and files that cannot be given to any store, and the weeks that they hold up."""

from collections import Counter
from datetime import date

from kit.chain import ledger
from kit.chain.answers import Answers
from kit.chain.cells import Cells
from kit.chain.entries import row_subject, weeks_of
from kit.chain.ledger import Aside, Ledger
from kit.chain.log import Log
from kit.chain.model import Chain
from kit.chain.names import WHOLE_CHAIN, Names, nearest
from kit.chain.questions import CHAIN_ROW, LooseEnd
from kit.chain.readings import is_blank
from kit.chain.records import SUMMARY
from kit.week import Referral

ROWS_OF_A_REAL_STORE = 5  # fewer under one name may be a slip for any store
MOST_ASKED = 1000  # past this, one question stands for the rest


def unplaced(log: Log, chain: Chain, answers: Answers, account: Ledger) -> list[LooseEnd]:
    loose_ends = {
        LooseEnd(Referral(CHAIN_ROW, str(error), f"An export was not read ({error}). Is it to be left out?")): None
        for error in log.failures
    }
    cells, others, any_store = (
        Cells(chain, log.sources),
        Names(chain.exports.other_stores),
        next(iter(chain.stores.values())),
    )
    rows_of = Counter(row[3] for row in log.of_no_store())
    causes: dict[str, str] = {}
    for row in log.of_no_store():
        store, check = row[3], cells.check(row[7])
        aside = Aside(log.sources[int(row[1])].label, int(row[2]), "", ledger.UNREAD)
        if harmless := _harmless(row, check, others):
            account.add([aside._replace(cause=harmless)])
            continue
        if store not in causes:
            expected = nearest(store, chain.stores) if len(causes) < 20 else "a store of chain.yml"
            causes[store] = f"the store {store[:60]!r}; expected {expected}" if store else "no store"
        aside = aside._replace(detail=row[13] or causes[store])
        weeks: frozenset[date] | None = None if row[13] else weeks_of(row, cells, any_store)
        if store and rows_of[store] >= ROWS_OF_A_REAL_STORE:
            question = f"The log has {rows_of[store]:,} rows of {causes[store]}. Are they to be left out?"
            loose_end = LooseEnd(Referral(CHAIN_ROW, store, question), weeks, check)
        else:
            question = f"A row that may be any store's cannot be read ({aside}). Is it to be left out?"
            loose_end = LooseEnd(Referral(CHAIN_ROW, row_subject(row), question), weeks)
        if len(loose_ends) >= MOST_ASKED and loose_end not in loose_ends:
            question = f"More than {MOST_ASKED:,} rows have no known store. Are they all to be left out?"
            loose_end = LooseEnd(Referral(CHAIN_ROW, f"{rows_of.total()} rows", question))
        left_out = answers.to(WHOLE_CHAIN, None, CHAIN_ROW, loose_end.referral.subject)
        account.add([aside._replace(cause=ledger.LEFT_OUT) if left_out else aside])
        loose_ends[loose_end] = None
    return sorted(loose_ends, key=lambda loose_end: loose_end.referral)


def _harmless(row: list[str], check: str | None, others: Names) -> str | None:
    store, when, check_text, reading, comment, fault = row[3], row[5], row[7], row[9], row[12], row[13]
    if others.find(store):
        return ledger.OTHER_STORE
    if check is None and not any(character.isdigit() for character in when) and (not check_text or not reading):
        return SUMMARY
    if check is None and not fault and not is_blank(check_text):
        return ledger.UNDECLARED
    return ledger.NO_READING if is_blank(reading) and is_blank(comment) and not fault else None
