"""The `exports` section of chain.yml: how a chain's own files are to be read."""

import re
from typing import Annotated

from pydantic import field_validator

from kit.base.dates import DATE_ORDERS
from kit.base.names import Names, nearest
from kit.base.readings import DECIMAL_MARKS
from kit.base.validation import mistake
from kit.chain.config.values import Listed, Named, Section, Words, Zone, one_of, read_with
from kit.chain.tables.headings import LOG

_SHORT_ORDERS = zip(("dmy", "mdy", "ymd", "day first", "month first"), DATE_ORDERS * 2, strict=False)
_ORDERS = Names(DATE_ORDERS, _SHORT_ORDERS)

DateOrder = Annotated[str, read_with(lambda text, _: one_of(text, _ORDERS))]
DecimalMark = Annotated[str, read_with(lambda text, _: DECIMAL_MARKS[one_of(text, DECIMAL_MARKS)])]


class ExportSettings(Section):
    columns: Named[Words] = {}
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    timezone: Zone | None = None
    sheets: Listed[Words] = ()
    other_stores: Listed[Words] = ()

    @field_validator("columns")
    @classmethod
    def _by_role(cls, columns: dict[str, str]) -> dict[str, str]:
        by_role: dict[str, str] = {}
        for given, heading in columns.items():
            role = re.sub("[ -]", "_", given.casefold())
            if role not in LOG.names:
                raise mistake(f"the key {given[:60]!r}", nearest(given, LOG.names))
            if role in by_role:
                raise mistake(f"the key {role!r} twice", "each key once")
            if heading:
                by_role[role] = heading
        return by_role
