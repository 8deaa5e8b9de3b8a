"""Files that pydantic checks, with its first complaint as the project's own error."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import PydanticCustomError

from kit.base.errors import InputError

M = TypeVar("M", bound=BaseModel)

Text = Annotated[str, Field(min_length=1)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def mistake(found: str, expected: str, *below: str | int) -> PydanticCustomError:
    """What a validator raises. `below` leads from the value that it was given to the one that is wrong."""
    return PydanticCustomError("mistake", "a mistake", {"found": found, "expected": expected, "below": below})


@contextmanager
def as_mistake() -> Iterator[None]:
    """Lets a validator use the readers of dates and numbers, which raise InputError."""
    try:
        yield
    except InputError as error:
        raise mistake(error.found, error.expected) from None


def key_path(keys: Sequence[str | int]) -> str:
    """Such as patterns.diner.units.EQ-C1.serves[1]. Items are counted from one."""
    steps = (f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys if key != "[key]")
    return "".join(steps).removeprefix(".")


def checked(model: type[M], data: Any, file: str = "", under: Sequence[str] = (), context: Any = None) -> M:
    """`under` is the keys above `data` in its file. pydantic's own messages leave the value out: it may be a secret."""
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        first = error.errors()[0]
    if first["type"] == "mistake":
        said = first["ctx"]
        path = key_path([*under, *first["loc"], *said["below"]])
        raise InputError(f"{path}: {said['found']}" if path else said["found"], said["expected"], file)
    known = f"one of {', '.join(model.model_fields)}" if first["type"] == "extra_forbidden" else ""
    known = "YYYY-MM-DD" if first["type"].startswith("date") else known
    raise InputError(f"{'.'.join(map(str, first['loc'])) or 'the whole'}: {first['msg']}", known, file)
