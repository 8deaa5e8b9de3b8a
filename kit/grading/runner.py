"""Making a run: answers are appended as they arrive, and the run is marked complete once it is scored."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, cast

from kit.arms import FREE_ARMS, MODEL_ARMS
from kit.base import VERSION
from kit.base.errors import InputError
from kit.base.files import own_or_shipped, write_text
from kit.base.json_text import as_json
from kit.grading import records
from kit.grading.corpus import Case, Corpus, load_corpus
from kit.grading.formats import Manifest
from kit.grading.graders import GRADER_VERSION
from kit.grading.practice import count_practice
from kit.grading.records import ANSWERS, MANIFEST, SUPERSEDED, TIMINGS
from kit.grading.rescoring import cases_of, read_answers, standard_hash, write_scores
from kit.grading.runs import Run
from kit.grading.scoring import stored_answer
from kit.grading.subjects import Subject, function_subject, own_reader_subject
from kit.rules.answer import Answer, Arm
from kit.rules.standard import Standard, load_standard

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def run_arm(
    run_id: str,
    arm: str | Arm,
    corpus: str | Path | None = None,
    *,
    workspace: str | Path = ".",
    standard: str | Path | None = None,
    vocabulary: str | Path | None = None,
    prompt: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    confirm: bool = False,
    canary: bool = False,
    injection: bool = False,
    resume: bool = False,
    supersede: bool = False,
    progress: Progress | None = None,
    sample: int | None = None,
    seed: int | None = None,
    remark: str = "",
) -> Run:
    """Run an arm and grade it into data/runs/<run_id>/.

    The arm is a name, a function from a StoreWeek to an Answer, or `module:function`. A function gets `settings` as
    keywords. `sample` takes so many weeks, drawn by `seed`, and a `remark` is kept with the run.
    A model arm prints its estimate, and makes no call without `confirm`. `canary` takes only the first 8 weeks, and
    `injection` five weeks under hostile notes. An id that is in use needs `resume` or `supersede`.
    """
    workspace, rules = Path(workspace), load_standard(standard)
    if vocabulary and arm != "reader":
        raise InputError("a vocabulary for another arm", "it with the arm reader")
    weeks = find_corpus(corpus, workspace).sampled(sample, seed)
    subject: Subject
    if isinstance(arm, str) and arm in MODEL_ARMS:
        from kit.grading.buying import ModelSubject  # free arms run without the openai client

        earlier = records.read_manifest(records.run_folder(workspace, run_id)).get("limits") if resume else None
        subject = ModelSubject(arm, rules, workspace, prompt, settings, confirm is True, earlier or {}, weeks.is_export)
    elif prompt or (settings and isinstance(arm, str) and arm in FREE_ARMS):
        raise InputError("a prompt or settings for an arm that calls no model", f"one of {', '.join(MODEL_ARMS)}")
    elif weeks.is_export and arm == "store":
        raise InputError("the arm store, which reads a pack's own text, on an export", "an arm that reads notes")
    else:
        subject = (
            own_reader_subject(Path(vocabulary)) if vocabulary else function_subject(arm, settings or {}, workspace)
        )
    manifest = new_manifest(run_id, subject, weeks, rules, workspace, canary=canary, injection=injection)
    if remark:
        manifest["remark"] = remark
    return record_run(manifest, subject, weeks, rules, workspace, resume=resume, supersede=supersede, progress=progress)


def find_corpus(corpus: str | Path | None, workspace: Path) -> Corpus:
    """By default the workspace's corpus/, or else the project's 64 weeks."""
    return load_corpus(Path(corpus) if corpus else own_or_shipped("corpus", workspace))


def new_manifest(
    run_id: str,
    subject: Subject,
    corpus: Corpus,
    standard: Standard,
    workspace: Path,
    *,
    canary: bool = False,
    injection: bool = False,
) -> Manifest:
    if canary and injection:
        raise InputError("a canary of the injection experiment", "one or the other")
    identity = {"model": None, "settings": {}, **subject.identity}
    hashes = {"corpus": corpus.packs_hash, "key": corpus.key_hash, "standard": standard_hash(standard)}
    hashes |= {name: identity.pop(name, None) for name in ("prompt", "code")}
    if identity["arm"] in ("reader", "cascade"):
        identity["practice_weeks"] = count_practice(case.week for case in corpus.cases if case.week)
    manifest = {
        "format": records.FORMAT,
        "run_id": run_id,
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "kit_version": VERSION,
        **identity,
        "corpus": corpus.about | {"path": records.portable(corpus.folder, workspace), "weeks": len(corpus.cases)},
        "standard": {"name": standard.name, "path": records.portable(standard.path, workspace)},
        "hashes": hashes,
        "grader": GRADER_VERSION,
        "canary": canary,
        "experiment": "injection" if injection else None,
        "complete": False,
    }
    return cast(Manifest, manifest)


def record_run(
    manifest: Manifest,
    subject: Subject,
    corpus: Corpus,
    standard: Standard,
    workspace: Path,
    *,
    resume: bool = False,
    supersede: bool = False,
    progress: Progress | None = None,
) -> Run:
    folder, cases = records.run_folder(workspace, manifest["run_id"]), cases_of(manifest, corpus)
    if SUPERSEDED in folder.name:
        raise InputError(f"the run id {folder.name!r}", f"one without {SUPERSEDED}, which marks runs set aside")
    if resume and supersede:
        raise InputError("both --resume and --supersede", "one of them")
    with records.locked(folder):
        in_use = folder.is_dir() and any(folder.glob("[!.]*"))
        if resume:
            manifest = _resumed(records.read_manifest(folder), manifest)
        elif in_use and not supersede:
            expected = "another id, --resume to finish it, or --supersede to set it aside and start again"
            raise InputError(f"the run {folder.name} exists", expected)
        answered = _answered(folder) if resume else set()
        pending = [case for case in cases if case.file not in answered]
        subject.approve(pending)
        if in_use and supersede:
            folder.rename(records.unused(folder.with_name(folder.name + SUPERSEDED)))
        write_text(folder / MANIFEST, as_json(manifest))
        subject.begin(folder)
        _answer_all(subject, pending, folder, progress or (lambda items, _: items))
        subject.finish()
        write_scores(folder, manifest, cases, standard)
    return Run(folder, workspace)


def _answered(folder: Path) -> set[str]:
    """Older records hold a failure for a week that got no reply. Such a week is asked again."""
    return {file for file, answer in read_answers(folder).items() if (answer.usage or {}).get("failed_at") != "call"}


def _resumed(old: Manifest, new: Manifest) -> Manifest:
    changed = [name for name in ("arm", "kind", "model", "experiment") if old.get(name) != new.get(name)]
    changed += ["sample"] if old["corpus"].get("sample") != new["corpus"].get("sample") else []
    settings = new["settings"] | old["settings"]
    changed += [f"setting {name}" for name in settings if old["settings"].get(name) != new["settings"].get(name)]
    hashes = ["corpus", "standard", "prompt", "code", *(["key"] if old["complete"] else [])]
    changed += [name for name in hashes if old["hashes"].get(name) != new["hashes"].get(name)]
    if old["complete"] and old["grader"] != new["grader"]:
        changed.append("grader")
    if changed:
        raise InputError(f"cannot resume: the {', '.join(changed)} changed", "them as they were, or --supersede")
    if new["canary"] and not old["canary"]:
        raise InputError("cannot resume a whole run as a canary", "--resume without --canary")
    return {**old, **new, "date": old["date"]}


def _answer_all(subject: Subject, cases: Sequence[Case], folder: Path, progress: Progress) -> None:
    writing = threading.Lock()

    def answer(case: Case) -> None:
        started = time.perf_counter()

        def keep(given: Answer) -> None:
            seconds = {"parse": round(case.parse_seconds, 6), "arm": round(time.perf_counter() - started, 6)}
            with writing:
                records.append_row(folder / ANSWERS, stored_answer(case.file, given), sync=bool(given.raw))
                records.append_row(folder / TIMINGS, {"file": case.file, **seconds})

        try:
            if case.week is None:
                keep(Answer())
            else:
                subject.answer(case.file, case.week, keep)
        except BaseException:
            subject.stop()
            raise

    if subject.identity["kind"] != "model":
        for case in progress(cases, len(cases)):
            answer(case)
        return
    # Calls are made off the main thread, so that Ctrl-C lets those in flight come in and be kept.
    pool = ThreadPoolExecutor(subject.workers)
    try:
        futures: list[Future[None]] = [pool.submit(answer, case) for case in cases]
        for future in progress(as_completed(futures), len(futures)):
            future.result()
    except KeyboardInterrupt:
        subject.stop()
        print("Waiting for the calls in flight, which are paid for. --resume carries on.", file=sys.stderr, flush=True)
        raise
    finally:
        subject.stop()
        pool.shutdown(cancel_futures=True)
