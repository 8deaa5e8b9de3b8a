"""A run's folder, data/runs/<run-id>/: its names, its lock, and files that survive a crash."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import cast

from pydantic import TypeAdapter, ValidationError

from kit.base.errors import InputError
from kit.base.files import shipped
from kit.base.json_text import Row, as_lines, read_json
from kit.grading.formats import Manifest
from kit.grading.published_sets import built

FORMAT = 1
MANIFEST, ANSWERS, TIMINGS, LEDGER = "manifest.json", "answers.jsonl", "timings.jsonl", "ledger.jsonl"
SCORES, SUMMARY, RESULTS, TRIALS = "scores.jsonl", "summary.json", "results.jsonl", "trials.jsonl"
SUPERSEDED = ".superseded-"

_RUN_ID = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,98}[A-Za-z0-9])?")
_SHIPPED = "kit:"
_MANIFEST = TypeAdapter(Manifest)


def runs_folder(workspace: Path) -> Path:
    return workspace / "data" / "runs"


def run_folder(workspace: Path, run_id: str) -> Path:
    if not _RUN_ID.fullmatch(run_id):
        raise InputError(f"the run id {run_id!r}", "up to 100 letters and digits, with . _ or - between them")
    folder = runs_folder(workspace) / run_id
    if folder.is_symlink():
        raise InputError("a link", "a run's own folder", str(folder))
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The lock stands beside the folder, which may be renamed, and dies with its process."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_path(folder.parent, folder.name), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another process is writing the run {folder.name}") from None
    try:
        yield
    finally:
        lock.release()


def lock_path(runs: Path, name: str) -> Path:
    locks = runs / ".locks"
    locks.mkdir(parents=True, exist_ok=True)
    if not (locks / ".gitignore").exists():
        (locks / ".gitignore").write_text("*\n")
    return locks / name


def unused(stem: Path) -> Path:
    """The first of stem1, stem2... that does not exist."""
    return next(path for n in count(1) if not (path := stem.with_name(f"{stem.name}{n}")).exists())


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"no run named {folder.name}", f"one of the runs in {folder.parent}")
    manifest = read_json(path)
    version = manifest.get("format")
    if type(version) is int and version > FORMAT:
        found = f"run format {version}, written by kit {manifest.get('kit_version')}"
        raise InputError(found, f"format {FORMAT} or older; upgrade storeweek to read it", str(path))
    fault = None if version == FORMAT else "format"
    try:
        _MANIFEST.validate_python(manifest)
    except ValidationError as error:
        fault = fault or str(error.errors()[0]["loc"][0])
    if fault:
        raise InputError(f"a missing or damaged `{fault}`", f"a run's manifest in format {FORMAT}", str(path))
    return cast(Manifest, manifest)  # as it was written, with its keys in their order


def read_rows(path: Path, **shape: type) -> list[Row]:
    """A last line that was cut short was never recorded, and is passed over. `shape` has the fields of every row."""
    rows, lines = [], path.read_bytes().split(b"\n") if path.exists() else []
    for number, line in enumerate(map(bytes.strip, lines), 1):
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            if not line or (number == len(lines) and b"\r" not in line):
                continue
            row = None
        if not isinstance(row, dict) or not all(isinstance(row.get(name), kind) for name, kind in shape.items()):
            expected = "one JSON object a line in UTF-8" + "".join(f", with `{name}`" for name in shape)
            raise InputError("a damaged record", expected, str(path), number)
        rows.append(row)
    return rows


def append_row(path: Path, row: Row, *, sync: bool = False) -> None:
    """Whatever a crash or a full disk left of a last line is mended first. The caller holds the run's lock."""
    with path.open("ab+") as file:
        file.seek(max(file.tell() - 1, 0))
        if file.read(1) not in (b"", b"\n"):
            file.seek(0)
            whole, end, last = file.read().rpartition(b"\n")
            try:
                json.loads(last)
                file.write(b"\n")
            except ValueError:
                file.truncate(len(whole + end))
        file.write(as_lines([row]).encode())
        if sync:
            file.flush()
            os.fsync(file.fileno())


def portable(path: Path, workspace: Path) -> str:
    """A path as a manifest keeps it: from the workspace, or from the project where it is one of the project's."""
    path, workspace, project = path.resolve(), workspace.resolve(), shipped("").resolve()
    own = project in workspace.parents and path.is_relative_to(workspace)  # a workspace may also hold the install
    if path.is_relative_to(project) and not own:
        return _SHIPPED + path.relative_to(project).as_posix()
    return Path(os.path.relpath(path, workspace)).as_posix()


def located(kept: str, workspace: Path) -> Path:
    if not kept.startswith(_SHIPPED):
        return workspace / kept
    name = kept.removeprefix(_SHIPPED)
    return shipped(name) if built(shipped(name)).exists() else workspace / name
