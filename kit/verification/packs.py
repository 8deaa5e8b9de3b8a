"""Verifying packs, each of which is a source of one week."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from kit.base.errors import InputError
from kit.packs.parser import pack_name, read_pack
from kit.packs.register import Register
from kit.rules.answer import Arm
from kit.rules.judge import Result
from kit.rules.source import SourceWeek
from kit.rules.standard import Standard
from kit.rules.week import Referral
from kit.verification.pipeline import verify_week


def verify_packs(files: Iterable[Path], arm: Arm, standard: Standard, register: Register | None) -> list[Result]:
    results = []
    for path in files:
        try:
            week = read_pack(path, register)
        except InputError as error:
            results.append(Result(pack_name(path), error=error))
        else:
            results.append(verify_week(SourceWeek(week), arm, standard))
    return list(_mark_repeats(results))


def _mark_repeats(results: list[Result]) -> Iterator[Result]:
    """A store-week given twice is remarked on where the results agree, and referred where they do not."""
    copies: dict[tuple[str, date], list[Result]] = {}
    for result in results:
        if result.week:
            copies.setdefault((result.week.store.upper(), result.week.start), []).append(result)
    for result in results:
        week = result.week
        same = copies[week.store.upper(), week.start] if week else []
        if week is None or len(same) == 1:
            yield result
            continue
        said = f"This store-week is given {len(same)} times ({', '.join(copy.file for copy in same)})"
        fields = [(copy.status, copy.outcome and copy.outcome.six_fields()) for copy in same]
        if all(each == fields[0] for each in fields):
            yield replace(result, week=replace(week, remarks=(*week.remarks, f"{said}, with the same result.")))
        else:
            referral = Referral("repeated_week", week.file, f"{said}, with different results. Which pack stands?")
            yield replace(result, referrals=(*result.referrals, referral))
