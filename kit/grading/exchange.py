"""Grading any system: prompts go out with nothing of the key in them, and replies come back with their origin."""

import datetime
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from kit.arms.cost import read_usage
from kit.arms.model import BadReply, ModelArm, model_arm
from kit.arms.prompts import Request
from kit.base.errors import InputError
from kit.base.files import write_text
from kit.base.json_text import Row, as_json, as_lines, json_rows, read_json
from kit.base.validation import Strict, Text, checked
from kit.grading.corpus import Corpus
from kit.grading.runner import find_corpus, new_manifest, record_run
from kit.grading.runs import Run
from kit.grading.subjects import FunctionSubject, reader_fingerprint
from kit.packs.blocks import plain
from kit.rules.answer import Answer
from kit.rules.standard import load_standard
from kit.rules.week import StoreWeek

PROMPTS, SOURCE = "prompts.jsonl", "source.json"
MAX_REPLY_LENGTH = 200_000
MOST_FAULTS_NAMED = 1000
File = str | Path | None


class ReplySource(Strict):
    """Where replies came from. The hashes tie them to the prompts that were exported."""

    system: Text
    date: datetime.date
    how: Text
    arm: str = "model_pack"
    fixture: bool = False
    prompt_sha256: str | None = None
    corpus_sha256: str | None = None


def _requests(arm: ModelArm, corpus: Corpus) -> dict[str, Request]:
    return {case.file: request for case in corpus.cases if case.week and (request := arm.request(case.week))}


def export_prompts(out: Path, arm_name: str, corpus: File, workspace: Path, standard: File, prompt: File) -> int:
    """Write prompts.jsonl and a source.json to fill in, and return how many prompts there are."""
    if taken := [name for name in (PROMPTS, SOURCE) if (out / name).exists()]:
        raise InputError(f"{taken[0]} is already there", "another folder", str(out))
    arm, weeks = model_arm(arm_name, load_standard(standard), prompt), find_corpus(corpus, workspace)
    requests = _requests(arm, weeks)
    rows = ({"id": file, "messages": r.messages, "schema": r.contract} for file, r in requests.items())
    write_text(out / PROMPTS, as_lines(rows))
    hashes = {"prompt_sha256": arm.prompt.sha256, "corpus_sha256": weeks.packs_hash}
    write_text(out / SOURCE, as_json({"system": "", "date": "", "how": "", "arm": arm_name, **hashes}))
    return len(requests)


def import_replies(
    run_id: str,
    replies: Path,
    source_file: Path,
    corpus: File = None,
    workspace: Path = Path(),
    standard: File = None,
    prompt: File = None,
    *,
    supersede: bool = False,
) -> Run:
    """Nothing is written unless every prompt has exactly one valid reply."""
    source = checked(ReplySource, read_json(source_file), str(source_file))
    rules, weeks = load_standard(standard), find_corpus(corpus, workspace)
    arm = model_arm(source.arm, rules, prompt)
    for name, then, now in (
        ("prompt", source.prompt_sha256, arm.prompt.sha256),
        ("corpus", source.corpus_sha256, weeks.packs_hash),
    ):
        if then not in (None, now):
            raise InputError(f"replies to another {name}", f"the --{name} that was exported", str(source_file))
    answers = _read_replies(replies, arm, weeks)
    identity = {
        "arm": source.arm,
        "kind": "fixture" if source.fixture else "imported",
        "model": {"name": source.system},
        "source": source.model_dump(mode="json", include={"system", "date", "how"}),
        "prompt": arm.prompt.sha256,
        "code": reader_fingerprint() if source.arm == "cascade" else None,
    }
    subject = FunctionSubject(lambda week: answers.get(week.file) or arm.answer(week, None), identity)
    manifest = new_manifest(run_id, subject, weeks, rules, workspace)
    return record_run(manifest, subject, weeks, rules, workspace, supersede=supersede)


def _read_replies(path: Path, arm: ModelArm, corpus: Corpus) -> dict[str, Answer]:
    """Answers by each week's own `file`. Every fault is named at once."""
    requests = _requests(arm, corpus)
    asked = {case.file: case.week for case in corpus.cases if case.week and case.file in requests}
    spelt = {file.upper(): file for file in asked}
    answers: dict[str, Answer] = {}
    seen: dict[str, int] = {}
    faults = []
    for number, row in json_rows(path):
        file = row["id"].strip() if isinstance(row, dict) and isinstance(row.get("id"), str) else None
        file = file and (file if file in asked else spelt.get(plain(file).upper(), file))
        if file is None:
            faults.append(f"line {number}: invalid, {row.found if isinstance(row, InputError) else 'no `id`'}")
        elif file not in asked:
            faults.append(f"line {number}: unknown id {file:.200}")
        elif seen.setdefault(file, number) != number:
            faults.append(f"line {number}: duplicate of {file}, first on line {seen[file]}")
        else:
            try:
                answers[asked[file].file] = _answer(arm, asked[file], row)
            except BadReply as bad:
                faults.append(f"line {number}: invalid reply for {file}, {bad}")
    if missing := [file for file in asked if file not in seen]:
        faults.append(f"missing: {', '.join(missing)}")
    if faults:
        if len(faults) > MOST_FAULTS_NAMED + 2:
            faults[MOST_FAULTS_NAMED:-1] = [f"and {len(faults) - MOST_FAULTS_NAMED - 1} more"]
        heading = 'nothing was imported. Each prompt needs one line {"id": ..., "reply": ...}'
        raise InputError("\n  ".join([heading, *faults]), file=str(path))
    return answers


def _answer(arm: ModelArm, week: StoreWeek, row: Row) -> Answer:
    reply: Any = row.get("reply")
    if not isinstance(reply, str | dict):
        raise BadReply("no `reply` as text or as an object")
    text = reply if isinstance(reply, str) else json.dumps(reply)
    if len(text) > MAX_REPLY_LENGTH:
        raise BadReply(f"it is longer than {MAX_REPLY_LENGTH:,} characters")
    answer = arm.answer(week, text)
    if invented := answer.claimed.get("invented"):
        raise BadReply(f"the contract has no field {', '.join(invented)}")
    return replace(answer, usage=read_usage(row.get("usage")), raw=[text])
