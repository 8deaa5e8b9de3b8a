"""How long work lets its caller show progress."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Watch(Protocol):
    def __call__(self, items: Iterable[T], total: int | None, doing: str) -> Iterable[T]: ...


def unwatched(items: Iterable[T], total: int | None, doing: str) -> Iterable[T]:
    return items
