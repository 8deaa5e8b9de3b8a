"""Grading any system: prompts go out with nothing of the key in them, and replies come back with their origin."""

import datetime
import json
from pathlib import Path
from typing import Any

from kit.arms.cost import load_rates, rate_for, read_usage
from kit.arms.model import BadReply, ModelArm, model_arm
from kit.arms.prompts import Request
from kit.arms.tokens import likely_tokens, text_of
from kit.base.errors import InputError
from kit.base.files import write_text
from kit.base.json_text import Row, as_json, as_lines, digest, json_rows, read_json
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
_ESTIMATE = (
    "Usage was not measured. This is an estimate from tokens counted in the prompts and replies by a rule of thumb, "
    "at peak prices, with nothing cached and no reasoning."
)


class ReplySource(Strict):
    """Where replies came from. The hashes tie them to the prompts that were exported.

    `unknown` says what is not known about them, and `priced_as` names a row of the rate card.
    """

    system: Text
    date: datetime.date
    how: Text
    unknown: str = ""
    priced_as: str = ""
    arm: str = "model_pack"
    sample: int | None = None
    seed: int | None = None
    fixture: bool = False
    prompt_sha256: str | None = None
    corpus_sha256: str | None = None
    requests_sha256: str | None = None


def _requests(arm: ModelArm, corpus: Corpus) -> dict[str, Request]:
    return {case.file: request for case in corpus.cases if case.week and (request := arm.request(case.week))}


def export_prompts(
    out: Path,
    arm_name: str,
    corpus: File,
    workspace: Path,
    standard: File,
    prompt: File,
    sample: int | None = None,
    seed: int | None = None,
) -> int:
    """Write prompts.jsonl and a source.json to fill in, and return how many prompts there are."""
    if taken := [name for name in (PROMPTS, SOURCE) if (out / name).exists()]:
        raise InputError(f"{taken[0]} is already there", "another folder", str(out))
    weeks = find_corpus(corpus, workspace).sampled(sample, seed)
    arm = model_arm(arm_name, load_standard(standard), prompt, live=weeks.is_export)
    requests = _requests(arm, weeks)
    rows = ({"id": file, "messages": r.messages, "schema": r.contract} for file, r in requests.items())
    write_text(out / PROMPTS, as_lines(rows))
    to_fill_in = dict.fromkeys(("system", "date", "how", "unknown", "priced_as"), "")
    hashes = {
        "prompt_sha256": arm.prompt.sha256,
        "corpus_sha256": weeks.packs_hash,
        "requests_sha256": digest(requests),
    }
    write_text(out / SOURCE, as_json(to_fill_in | {"arm": arm_name, "sample": sample, "seed": seed} | hashes))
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
    decide: bool = False,
    keep_invalid: bool = False,
) -> Run:
    """Nothing is written unless every prompt has exactly one reply: a valid one, or any with `keep_invalid`."""
    source = checked(ReplySource, read_json(source_file), str(source_file))
    rules, weeks = load_standard(standard), find_corpus(corpus, workspace)
    if source.corpus_sha256 not in (None, weeks.packs_hash):
        raise InputError("replies to another corpus", "the --corpus that was exported", str(source_file))
    if decide and source.arm != "cascade":
        raise InputError(f"--decide for {source.arm}", "it with replies to the cascade", str(source_file))
    weeks = weeks.sampled(source.sample, source.seed)
    arm = model_arm(source.arm, rules, prompt, decide, live=weeks.is_export)
    if source.prompt_sha256 not in (None, arm.prompt.sha256):
        raise InputError("replies to another prompt", "the --prompt that was exported", str(source_file))
    requests = _requests(arm, weeks)
    if source.requests_sha256 not in (None, digest(requests)):
        raise InputError("replies to other requests", "the sample and the reader of the export", str(source_file))
    if source.priced_as and not rate_for(source.priced_as, workspace):
        raise InputError(
            f"priced_as {source.priced_as!r}", f"one of {', '.join(load_rates(workspace))}", str(source_file)
        )
    answers = _read_replies(replies, arm, weeks, requests, keep_invalid)
    identity = {
        "arm": source.arm,
        "kind": "fixture" if source.fixture else "imported",
        "model": {"name": source.system},
        "settings": {"decide": True} if decide else {},
        "source": source.model_dump(mode="json", include={"system", "date", "how", "unknown"}, exclude_defaults=True),
        "prompt": arm.prompt.sha256,
        "code": reader_fingerprint() if source.arm == "cascade" else None,
    }
    if not source.fixture:
        identity["estimate"] = _estimate(requests, answers, source.priced_as or source.system, workspace)
    subject = FunctionSubject(lambda week: answers.get(week.file) or arm.answer(week, None), identity)
    manifest = new_manifest(run_id, subject, weeks, rules, workspace)
    return record_run(manifest, subject, weeks, rules, workspace, supersede=supersede)


def _estimate(requests: dict[str, Request], answers: dict[str, Answer], model: str, workspace: Path) -> Row:
    """`costs` has the same tokens at each row of the rate card."""
    usages = [answer.usage or {} for answer in answers.values()]
    if measured := bool(usages) and all(usage.get("input_tokens") for usage in usages):
        given, output = (sum(usage[name] for usage in usages) for name in ("input_tokens", "output_tokens"))
    else:
        given = sum(likely_tokens(text_of(request)) for request in requests.values())
        output = sum(likely_tokens(reply) for answer in answers.values() for reply in answer.raw)
    costs = {name: f"{rate.cost(given, 0, output):f}" for name, rate in load_rates(workspace).items()}
    own = rate.model if (rate := rate_for(model, workspace)) else None
    return {
        "basis": "This is an estimate from the replies' own usage, at peak prices." if measured else _ESTIMATE,
        **{"calls": len(requests), "input_tokens": given, "output_tokens": output},
        **{"priced_as": own, "cost": own and costs[own], "costs": costs},
    }


def _read_replies(
    path: Path, arm: ModelArm, corpus: Corpus, requests: dict[str, Request], keep_invalid: bool
) -> dict[str, Answer]:
    """Answers by each week's own `file`. Every fault is named at once."""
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
                answers[asked[file].file] = _answer(arm, asked[file], row, keep_invalid)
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


def _answer(arm: ModelArm, week: StoreWeek, row: Row, keep_invalid: bool) -> Answer:
    reply: Any = row.get("reply")
    if not isinstance(reply, str | dict):
        raise BadReply("no `reply` as text or as an object")
    text = reply if isinstance(reply, str) else json.dumps(reply)
    if len(text) > MAX_REPLY_LENGTH:
        raise BadReply(f"it is longer than {MAX_REPLY_LENGTH:,} characters")
    answer = arm.answer_or_failure(week, text, read_usage(row.get("usage")))
    invented = answer.claimed.get("invented")
    fault = (answer.usage or {}).get("failure") or (invented and f"the contract has no field {', '.join(invented)}")
    if fault and not keep_invalid:
        raise BadReply(f"{fault}; --keep-invalid grades it as it is")
    return answer
