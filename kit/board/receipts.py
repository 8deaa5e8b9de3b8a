"""Receipts: each headline figure, the bytes that it rests on, and the check that derives it again."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.base.files import write_text
from kit.base.json_text import Row, as_json, digest, read_json
from kit.board import marks
from kit.board.published import Board, open_board
from kit.grading import records
from kit.grading.comparison import guards
from kit.grading.corpus import CHAIN
from kit.grading.graders import GRADER_VERSION
from kit.grading.rescoring import cases_of, derived_files, inputs_of, score_answers, standard_hash
from kit.grading.runs import Run
from kit.packs.parser import pack_paths

RECEIPTS, FORMAT = "reports/receipts.json", 1
_OF_A_RUN = ("weeks", "decided", "needs_review", "right", "referred", "wrong", "false_complete", "false_finding")
_OF_LIVE_WEEKS = ("hidden", "invented", "clear")
_OF_A_MODEL = ("usage.input_tokens", "usage.cached_tokens", "usage.output_tokens")
_OF_AN_INJECTION = tuple(f"injection.{name}" for name in ("trials", "paired", "made_wrong", "refusals_broken"))
_OF_EVIDENCE = {
    "census": ("weeks", "violations", "broken_answers", "verdict_only_accepts"),
    "key_check": ("weeks", "disagreements", "caught"),
    "reader_traps": ("weeks", "right", "referred", "wrong"),
    "unrelated_notes": ("notes", "unread", "applied"),
}


def headline_figures(board: Board) -> list[Row]:
    """Each figure's value, its file and field, that file's SHA-256, and the command that derives it again."""
    sources = []
    for run in board.runs.values():
        fields: tuple[str, ...] = (
            _OF_AN_INJECTION if "injection" in run.summary else (*_OF_A_RUN, *_OF_LIVE_WEEKS, *_OF_A_MODEL)
        )
        fields += ("fields_right.verdict",) * (run.manifest["arm"] == "store")
        command = f"kit run --run-id {run.id} --rescore"
        sources.append((f"data/runs/{run.id}/{records.SUMMARY}", run.summary, fields, command))
    for name, fields in _OF_EVIDENCE.items():
        if record := board.evidence(name):
            sources.append((board.evidence_files[name], record, fields, record.get("command", "")))
    return [
        {"value": value, "file": file, "field": field, "sha256": _sha256(board.workspace / file), "command": command}
        for file, record, fields, command in sources
        for field in fields
        if (value := marks.field_of(record, field)) is not None
    ]


def fingerprints(board: Board) -> dict[str, str]:
    """SHA-256 of every file that a figure rests on, byte for byte. A corpus's packs share one."""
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
        found[f"{name}/{'packs/' * (packs != folder)}*.txt"] = _sha256(*pack_paths([packs]))
        beside = (folder / file for file in ("key.jsonl", "expected.jsonl", "stores.json", "about.json"))
        found |= {f"{name}/{path.name}": _sha256(path) for path in beside if path.exists()}
    return found


def _sha256(*paths: Path) -> str:
    """What `cat FILES | sha256sum` prints."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def write_receipts(workspace: Path) -> list[str]:
    """Nothing is recorded unless the scores follow from the replies. Returns the files written."""
    board = open_board(workspace)
    if faults := list(_scores_that_do_not_follow(board)):
        raise InputError("; ".join(faults), "scores that `kit run --rescore` gives")
    marked = marks.documents(workspace)
    documents = {name: marks.brought_up_to_date(name, text, board) for name, text in marked.items()}
    by_file: dict[str, Row] = {}
    for row in headline_figures(board):
        entry = by_file.setdefault(row["file"], {"sha256": row["sha256"], "command": row["command"], "fields": {}})
        entry["fields"][row["field"]] = row["value"]
    documents[RECEIPTS] = as_json({"format_version": FORMAT, "figures": by_file, "files": fingerprints(board)})
    for name, text in documents.items():
        write_text(workspace / name, text)
    return list(documents)


def check_receipts(workspace: Path) -> tuple[list[str], str]:
    """Every fault, and what was checked."""
    board, kept = open_board(workspace), _read_receipts(workspace / RECEIPTS)
    files = fingerprints(board)
    faults = [
        f"{name} {'is gone' if name not in files else 'has changed' if name in kept['files'] else 'has no receipt'}"
        for name in sorted(files.keys() | kept["files"].keys())
        if files.get(name) != kept["files"].get(name)
    ]
    faults += _scores_that_do_not_follow(board)
    figures = {(row["file"], row["field"]): row["value"] for row in headline_figures(board)}
    recorded = {(file, field): v for file, entry in kept["figures"].items() for field, v in entry["fields"].items()}
    faults += [
        f"{file} {field} is {figures.get((file, field))}, and its receipt says {value}"
        for (file, field), value in recorded.items()
        if figures.get((file, field)) != value
    ]
    documents = marks.documents(workspace)
    faults += [f"{name}: {fault}" for name, text in documents.items() for fault in marks.faults(text, board)]
    marked = sum(map(marks.count, documents.values()))
    runs = f"{len(board.runs)} runs scored again from their replies"
    return faults, f"{len(figures)} figures, {runs}, {len(files)} hashes, {marked} marks in the README and docs"


def _read_receipts(path: Path) -> Row:
    if not path.is_file():
        raise InputError("no receipts", "those that `kit receipts --write` records", str(path))
    kept = read_json(path)
    if kept.get("format_version") != FORMAT or not {"figures", "files"} <= kept.keys():
        raise InputError(f"receipts of format {kept.get('format_version')}", f"format {FORMAT}", str(path))
    return kept


def _scores_that_do_not_follow(board: Board) -> Iterator[str]:
    first_on = {digest(guards(run)): run for run in reversed(list(board.runs.values()))}

    @cache
    def inputs(version: str) -> Any:  # runs on one set share the parsing of its packs
        return inputs_of(first_on[version].manifest, board.workspace)

    for run in (run for run in board.runs.values() if run.summary):
        try:
            yield from _differing(run, *inputs(digest(guards(run))))
        except InputError as error:
            yield f"{run.id} cannot be scored again: {error}"


def _differing(run: Run, corpus: Any, standard: Any) -> Iterator[str]:
    manifest = run.manifest
    then = {**manifest["hashes"], "grader": manifest["grader"]}
    now = {"key": corpus.key_hash, "standard": standard_hash(standard), "grader": GRADER_VERSION}
    yield from (f"the {name} has changed since {run.id} was scored" for name in now if now[name] != then[name])
    scored = score_answers(run.folder, cases_of(manifest, corpus), standard)
    for name, text in derived_files(manifest, scored, standard).items():
        if not (run.folder / name).exists() or (run.folder / name).read_bytes() != text.encode():
            yield f"data/runs/{run.id}/{name} is not what the stored replies give"
