"""A row of days or dayparts, cut into those that a note names and the unnamed stretches between them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from kit.notes.mention import Mention
from kit.notes.scores import AFTER, BEFORE, COVERED
from kit.notes.tagging import SEPARATOR, Tagged


class Stretch(NamedTuple):
    """One yes-or-no question. Each witness is some mentions of one place, and the side of them that is asked about."""

    places: tuple[int, ...]
    witnesses: tuple[tuple[tuple[int, ...], int], ...]


def stretches(tagged: Tagged, mentions: Iterable[tuple[int, Mention]], row: range) -> Iterator[Stretch]:
    """A place belongs to its most exact mentions ("all week but Tuesday"), and to an amending note before the first."""
    amended_from = tagged.text.find(SEPARATOR)
    claims: dict[int, list[tuple[tuple[bool, int], int]]] = {}
    for n, mention in mentions:
        for place in mention.values:
            claims.setdefault(place, []).append(((mention.start < amended_from, len(mention.values)), n))
    owners = {place: tuple(n for order, n in each if order == min(each)[0]) for place, each in claims.items()}
    for owner, group in groupby(row, owners.get):
        places = tuple(group)
        if owner:
            yield Stretch(places, ((owner, COVERED),))
            continue
        earlier = max((place for place in owners if place < places[0]), default=None)
        later = min((place for place in owners if place > places[-1]), default=None)
        sides = [(owners[place], side) for place, side in ((earlier, AFTER), (later, BEFORE)) if place is not None]
        if sides:
            yield Stretch(places, tuple(sides))
