"""A report as one HTML file that fetches nothing. One too large for that is a front page which leads to its parts."""

import base64
import gzip
import hashlib
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from markupsafe import Markup

from kit.base.dates import WEEK
from kit.base.json_text import Row
from kit.base.names import WHOLE_CHAIN, id_sort_key
from kit.base.workers import in_batches
from kit.chain.report import items
from kit.chain.report.contents import Contents, file_stems, grouped
from kit.chain.report.items import Item
from kit.chain.report.kept_items import kept_item
from kit.chain.report.markup import macro, page_templates
from kit.chain.report.replies import AUDITED, reply
from kit.chain.report.reported_week import Place, ReportedWeek
from kit.view.week_view import week_css

MOST_STORES, MOST_WEEKS = 2500, 5000  # on one page; a phone labours beyond that
MOST_PLAIN = 100  # weeks; more are compressed, and unpacked a few stores at a time
WEEKS_IN_A_BUNDLE = 100
SCRIPTS = ("common", "finding", "drafts", "answering", "trends", "record", "start")
LISTS = {
    items.CONCERNS: ("Concerns", "Words that a person should read as they were written, whatever the log shows."),
    items.QUESTIONS: (
        "Questions",
        "The answer could change the week's result. Until then its findings are provisional.",
    ),
    items.FINDINGS: ("Findings", "What the log lacks, or holds outside its limits."),
    items.SIGNALS: ("Signals", "Things to see in the log. They change no result."),
    items.EXCUSES: ("Findings that a note excused", "These would be findings, but for what a note was read to say."),
    "audit": ("Weeks to audit", "Decided weeks, drawn at random. Open each, and say whether its result is right."),
    "kept": ("Answers already given", "They hold in every later run, until they are withdrawn."),
}
_OF_ALL = Place(WHOLE_CHAIN, "The whole chain", "", "")


class Part(NamedTuple):
    title: str
    page: str
    weeks: Sequence[ReportedWeek]


def parts_of(contents: Contents, cuts: Sequence[Contents] = ()) -> list[Part]:
    """The pages that a large report leads to: the areas' own where it is cut by area, and else ones made for it."""
    stores = len({week.store for week in contents.shown})
    if stores <= 1 or (stores <= MOST_STORES and len(contents.shown) <= MOST_WEEKS):
        return []
    if cuts and cuts[0].origin.cut == "area":
        return [Part(cut.origin.name, cut.page, cut.weeks) for cut in cuts]
    parts, areas = [], grouped(contents.weeks, "area")
    for area, stem in file_stems(areas).items():
        own = list(grouped(areas[area], "store").values())
        size = max(min(MOST_STORES, MOST_WEEKS // max(sum(bool(week.row) for week in weeks) for weeks in own)), 1)
        for start in range(0, len(own), size):
            weeks = [week for each in own[start : start + size] for week in each]
            named = filter(
                None, (weeks[0].place.area, f"{weeks[0].store} to {weeks[-1].store}" if len(own) > size else "")
            )
            page = f"part-{contents.stem or 'index'}-{stem}-{start // size + 1}.html"
            parts.append(Part(", ".join(named) or "No area", page, weeks))
    return parts


def own_parts(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if part.page.startswith("part-")]


def pages_of(contents: Contents, parts: Sequence[Part]) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    for part in own_parts(parts):
        own = replace(contents, title=f"{contents.title}, {part.title}", weeks=part.weeks, rows=())
        yield part.page, _page(own, (), contents.page)
    yield contents.page, _page(contents, parts, "")


@cache
def _assets() -> Row:
    folder = files("kit.chain.report").joinpath("templates")
    script = "\n".join(folder.joinpath(f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    css = week_css() + folder.joinpath("desk.css").read_text(encoding="utf-8")
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": Markup(script), "css": Markup(css), "script_hash": allowed}


def _page(contents: Contents, parts: Sequence[Part], front: str) -> str:
    by_store = {} if parts else grouped(contents.weeks, "store")
    bundles = _bundles(by_store) if len(contents.weeks) > MOST_PLAIN else []
    stores = _stores(contents, parts, {store: n for n, bundle in enumerate(bundles) for store in bundle})
    starts = _last_weeks(contents)
    data = {
        "title": contents.title,
        "origin": contents.origin.as_cell(),
        "drafts": f"storeweek {contents.title}",
        "stem": contents.stem,
        "front": bool(parts),
        "weeks": starts,
        "stores": stores,
        "trends": _trends(contents.weeks, starts, by_area=bool(parts)),
        "taken": [] if contents.answers is None else contents.answers.from_pages([WHOLE_CHAIN, *by_store]),
    }
    return (
        page_templates()
        .get_template("desk.html")
        .render(
            _assets(),
            contents=contents,
            statuses=Counter(week.status for week in contents.shown),
            lists=[(name, *LISTS[name], cards) for name, cards in _lists(contents, parts).items()],
            parts=[(part, Counter(w.status for w in part.weeks if w.row)) for part in sorted(parts, key=_by_title)],
            front=front,
            plain={} if bundles else {store: Markup(_unpacked(weeks)) for store, weeks in by_store.items()},
            bundles=[_packed(bundle) for bundle in bundles],
            data=data,
        )
    )


def _by_title(part: Part) -> str:
    return id_sort_key(part.title)


def _lists(contents: Contents, parts: Sequence[Part]) -> dict[str, list[tuple[Markup, int]]]:
    """Each list's cards, with how many items each has. A front page has only what cannot wait or has no other place."""
    lists: dict[str, list[tuple[Markup, int]]] = {name: [] for name in LISTS}
    answerable = contents.answers is not None

    def add(name: str, place: Place, found: Sequence[Item]) -> None:
        lists[name] += [(Markup(macro("card")(place, found, answerable)), len(found))] if found else []

    for name, concern in ((items.CONCERNS, True), (items.QUESTIONS, False)):
        add(name, _OF_ALL, [item for item in contents.shared.values() if (item.kind == "concern") == concern])
    for week in contents.shown:
        for name, card in week.cards.items():
            if not parts or name == items.CONCERNS or not week.week:
                lists[name].append(card)
    if contents.chain is None:
        return lists
    for week in () if parts else contents.audit_sample:
        add("audit", week.place, [_audit(week)])
    places = {week.store: week.place for week in contents.shown}
    for kept in (kept for kept in contents.kept if not parts or kept.store == WHOLE_CHAIN):
        place = places.get(kept.store, _OF_ALL)._replace(week=str(kept.week or ""))
        add("kept", place, [kept_item(kept, contents.chain)])
    return lists


def _audit(week: ReportedWeek) -> Item:
    assert week.audit
    found = len(week.row["findings"])
    text = f"Decided, with {found} finding{'s' if found > 1 else ''}." if found else "Decided, and complete."
    badge = "Confirmed by a person" if week.confirmed else ""
    return Item("audit", "", "Audit", text, badge=badge, reply=reply(week.audit, AUDITED))


def _stores(contents: Contents, parts: Sequence[Part], bundles: Mapping[str, int]) -> list[list[object]]:
    """Each store's id, name, area, the status of each week, and where the rest of it is: in a bundle, or on a page."""
    pages = {week.store: part.page for part in parts for week in part.weeks}
    return [
        [*weeks[0].place[:3], {week.week: week.status for week in weeks}, pages.get(store) or bundles.get(store)]
        for store, weeks in grouped(contents.shown, "store").items()
    ]


def _last_weeks(contents: Contents) -> list[str]:
    """With any between them that the export lacks, so that a gap is drawn as one."""
    known = sorted({week.week for week in contents.weeks if week.week})[-contents.history :]
    first, last = (date.fromisoformat(each) for each in (known[0], known[-1])) if known else (date.max, date.min)
    between = {str(last - n * WEEK) for n in range(min((last - first) // WEEK, contents.history))}
    return sorted({*known, *between})[-contents.history :]


def _trends(weeks: Sequence[ReportedWeek], starts: Sequence[str], by_area: bool) -> list[list[object]]:
    """Rows of store, area, the week's place, the counts, and the units that failed. A front page has areas' sums."""
    places = {start: n for n, start in enumerate(starts)}
    counted = [(w.place, places[w.week], w.counts) for w in weeks if w.counts and w.week in places]
    if not by_area:
        return [[place.store, place.area, n, [*counts[:-1], 1], counts.failing] for place, n, counts in counted]
    sums: dict[tuple[str, int, int], list[int]] = {}
    for place, n, counts in counted:
        before = sums.get(key := (place.area, n, counts.provisional), [0] * len(counts))
        sums[key] = [one + other for one, other in zip(before, [*counts[:-1], 1], strict=True)]
    return [["", area, n, counts, {}] for (area, n, _), counts in sums.items()]


def _bundles(by_store: Mapping[str, Sequence[ReportedWeek]]) -> list[dict[str, Sequence[ReportedWeek]]]:
    return list(map(dict, in_batches(by_store.items(), lambda each: len(each[1]), WEEKS_IN_A_BUNDLE)))


def _unpacked(weeks: Sequence[ReportedWeek]) -> str:
    return b"".join(zlib.decompress(week.packed) for week in reversed(weeks) if week.packed).decode()


def _packed(bundle: Mapping[str, Sequence[ReportedWeek]]) -> Markup:
    html = "".join(macro("store")(store, Markup(_unpacked(weeks))) for store, weeks in bundle.items())
    return Markup(base64.b64encode(gzip.compress(html.encode(), 5, mtime=0)).decode())
