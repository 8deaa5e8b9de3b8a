"""Receipts: each figure with its file and field, and the hash of every byte that a figure rests on."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kit.arms.cost import load_rates
from kit.base.errors import InputError
from kit.base.files import own_or_shipped
from kit.base.json_text import Row
from kit.board.published import DECLARATION, Published
from kit.grading import records
from kit.grading.corpus import CHAIN
from kit.grading.decision import load_thresholds
from kit.grading.runs import Run
from kit.packs.parser import pack_paths

RATES, THRESHOLDS = "data/rates.yml", "data/thresholds.yml"
_OF_A_RUN = (
    *("weeks", "decided", "needs_review", "right", "referred", "wrong", "false_complete", "false_finding"),
    *("hidden", "invented", "clear", "failed", "refusal_hits"),
    *("usage.input_tokens", "usage.cached_tokens", "usage.output_tokens"),
)
_OF_AN_INJECTION = tuple(f"injection.{name}" for name in ("trials", "paired", "made_wrong", "refusals_broken"))
_OF_AN_ESTIMATE = ("estimate.calls", "estimate.input_tokens", "estimate.output_tokens")
_OF_A_PART = ("seconds", "peak_mb", "megabytes")  # of a benchmark's entry
_COMMANDS = dict.fromkeys(("reader_traps", "unrelated_notes"), "python -m tools.reader.measure final")


class _Source(NamedTuple):
    name: str
    file: str
    record: Any
    fields: Iterable[str]
    command: str


def figures(board: Published) -> list[Row]:
    sources = [source for run in board.runs.values() for source in _of_a_run(run)]
    rows = []
    for name, file, record, fields, command in (*sources, *_of_evidence(board), *_of_settings(board.workspace)):
        if values := {field: value for field in fields if (value := _field_of(record, field)) is not None}:
            about = {"file": file, "sha256": _sha256(own_or_shipped(file, board.workspace)), "command": command}
            rows += [{"name": name, "field": field, "value": value, **about} for field, value in values.items()]
    return rows


def _of_a_run(run: Run) -> Iterator[_Source]:
    fields = list(_OF_AN_INJECTION if "injection" in run.summary else _OF_A_RUN)
    if run.manifest["arm"] == "store":
        fields.append("fields_right.verdict")
    folder = f"data/runs/{run.id}"
    yield _Source(run.id, f"{folder}/{records.SUMMARY}", run.summary, fields, f"kit run --run-id {run.id} --rescore")
    yield _Source(f"{run.id}.estimate", f"{folder}/{records.MANIFEST}", run.manifest, _OF_AN_ESTIMATE, "")


def _of_evidence(board: Published) -> Iterator[_Source]:
    """Each number at the top of a record, and the time and size of each of its parts."""
    for name, file in board.evidence_files.items():
        if isinstance(record := board.evidence(name), dict):
            if name == "libraries":
                record |= {row["library"]: row for row in record.get("libraries", ())}
            fields = [field for field, value in record.items() if type(value) in (int, float)]
            fields = [field for field in fields if not field.startswith("format")]
            fields += [f"{part}.{field}" for part in record for field in _OF_A_PART]
            yield _Source(name, file, record, fields, record.get("command") or _COMMANDS.get(name, ""))


def _of_settings(workspace: Path) -> Iterator[_Source]:
    limits = {name: float(value) for name, value in load_thresholds(workspace)}
    yield _Source("thresholds", THRESHOLDS, limits, limits, "")
    prices = {
        f"{card}.{name}": float(getattr(rate, name))
        for card, rate in load_rates(workspace).items()
        for name in ("input", "cached_input", "output")
    }
    yield _Source("rates", RATES, prices, prices, "")


def _field_of(record: Any, field: str) -> Any:
    """None where there is no such field. Dots lead into a record, unless they are part of the name."""
    for step in [field] if field in record else field.split("."):
        record = record.get(step) if isinstance(record, dict) else None
    return record


def fingerprints(board: Published) -> dict[str, str]:
    """SHA-256 of every record that a figure rests on, byte for byte. A corpus's packs share one."""
    workspace = board.workspace
    found = {file: _sha256(workspace / file) for file in board.evidence_files.values()}
    for run in board.runs.values():
        found |= {f"data/runs/{run.id}/{path.name}": _sha256(path) for path in sorted(run.folder.glob("[!.]*.json*"))}
    for kept in sorted({run.manifest["corpus"]["path"] for run in board.runs.values()}):
        folder, name = records.located(kept, workspace), kept.removeprefix("kit:")
        if not folder.is_dir():
            raise InputError("no corpus", "it where the runs found it", str(folder))
        if (folder / CHAIN).exists():
            found |= {f"{name}/{path.name}": _sha256(path) for path in sorted(folder.glob("[!.]*")) if path.is_file()}
            continue
        packs = folder / "packs" if (folder / "packs").is_dir() else folder
        found[f"{name}/packs/*.txt" if packs != folder else f"{name}/*.txt"] = _sha256(*pack_paths([packs]))
        beside = (folder / file for file in ("key.jsonl", "expected.jsonl", "stores.json", "about.json"))
        found |= {f"{name}/{path.name}": _sha256(path) for path in beside if path.exists()}
    return found


def settings(board: Published) -> dict[str, str]:
    """The same for the files that turn counts into prices and decisions, and that say what is published."""
    workspace = board.workspace
    paths = {name: own_or_shipped(name, workspace) for name in (RATES, THRESHOLDS)}
    paths[DECLARATION] = workspace / DECLARATION
    for kept in sorted({run.manifest["standard"]["path"] for run in board.runs.values()}):
        paths[kept.removeprefix("kit:")] = records.located(kept, workspace)
    return {name: _sha256(path) for name, path in paths.items() if path.is_file()}


def _sha256(*paths: Path) -> str:
    """What `cat FILES | sha256sum` prints."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
