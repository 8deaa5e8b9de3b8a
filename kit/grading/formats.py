"""The typed records of a run. They are dicts, because `Run.manifest` and `Run.scores` are read by key."""

from typing import Any, Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

Grade = Literal["right", "referred", "wrong"]
_KEEPING_MORE = ConfigDict(extra="allow", strict=True)


@with_config(_KEEPING_MORE)
class CorpusAbout(TypedDict):
    """`kind` is designed, practice or unseen, for the project's own sets."""

    name: Any
    title: Any
    kind: Any
    style: Any
    round: Any
    path: str
    weeks: NotRequired[int]
    sample: NotRequired[dict[str, int]]


@with_config(_KEEPING_MORE)
class StandardUsed(TypedDict):
    name: NotRequired[str]
    path: str


@with_config(_KEEPING_MORE)
class Hashes(TypedDict):
    """SHA-256 of what the run rests on. `key` is None for a corpus without one."""

    corpus: str
    key: str | None
    standard: str
    prompt: str | None
    code: str | None


@with_config(_KEEPING_MORE)
class Manifest(TypedDict):
    """What was run, on what. `settings` shape a model's replies, and `limits` only how they are bought.

    `sent` has each set of parameters under which the server gave a reply.
    """

    format: int
    run_id: str
    date: str
    kit_version: NotRequired[str]
    arm: str
    kind: str
    model: dict[str, Any] | None
    settings: dict[str, Any]
    limits: NotRequired[dict[str, Any]]
    sent: NotRequired[list[dict[str, Any]]]
    captured: NotRequired[dict[str, Any]]
    estimate: NotRequired[dict[str, Any]]
    remark: NotRequired[str]
    practice_weeks: NotRequired[int]
    rate: NotRequired[dict[str, Any] | None]
    source: NotRequired[dict[str, Any]]
    served_as: NotRequired[list[str]]
    corpus: CorpusAbout
    standard: StandardUsed
    hashes: Hashes
    grader: int
    canary: bool
    experiment: NotRequired[str | None]
    complete: bool


class Graded(TypedDict):
    """One answer against its row of the key. `raw_` is before the recheck, and `missed` names the wrong fields."""

    key_verdict: str | None
    outcome: Grade | None
    raw_outcome: Grade | None
    missed: list[str]
    raw_missed: list[str]
    false_complete: bool
    false_finding: bool
    hidden: NotRequired[bool]  # these two only for a live week
    invented: NotRequired[bool]


class Score(Graded):
    """One week of a run. With no key, it has no grades.

    `failed_at` is the station at which it failed, and `cause` puts a wrong week down to the arm, key or harness.
    """

    file: str
    case: str | None
    family: str | None
    status: str
    verdict: str | None
    raw_verdict: str | None
    failed_at: str | None
    failure: str | None
    cause: str | None
    dropped: list[str]
    refusals: list[dict[str, str]]
    traceback: NotRequired[str]
