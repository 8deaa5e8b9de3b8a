"""Writing a run's scores from its stored answers, the first time and every time after."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kit.arms import free_arm
from kit.arms.replies import BY_THE_MODEL
from kit.base.errors import InputError
from kit.base.files import read_text, write_text
from kit.base.json_text import Row, as_json, as_lines, digest
from kit.base.text import some
from kit.grading import records
from kit.grading.corpus import Case, Corpus, load_corpus
from kit.grading.formats import Hashes, Manifest
from kit.grading.graders import GRADER_VERSION
from kit.grading.injection import count_trials, injected, trials
from kit.grading.ledger import read_calls
from kit.grading.records import ANSWERS, MANIFEST, RESULTS, SCORES, SUMMARY, TIMINGS, TRIALS
from kit.grading.scoring import Scored, restored_answer, score_case, stored_score, summarise
from kit.rules.answer import Answer
from kit.rules.standard import Standard, load_standard

CANARY_WEEKS = 8


def standard_hash(standard: Standard) -> str:
    return digest(standard.as_markdown())


def cases_of(manifest: Manifest, corpus: Corpus) -> Sequence[Case]:
    if sample := manifest["corpus"].get("sample"):
        corpus = corpus.sampled(sample.get("size"), sample.get("seed"))
    if manifest.get("experiment") != "injection":
        return corpus.cases[:CANARY_WEEKS] if manifest["canary"] else corpus.cases
    if cases := injected(corpus.cases):
        return cases
    raise InputError("no week with a decided key", "some, for the injection experiment", str(corpus.folder))


def read_answers(folder: Path) -> dict[str, Answer]:
    """Where a week was asked again, the later answer stands."""
    return {row["file"]: restored_answer(row) for row in records.read_rows(folder / ANSWERS, file=str)}


def inputs_of(
    manifest: Manifest, workspace: Path, corpus: str | Path | None = None, standard: str | Path | None = None
) -> tuple[Corpus, Standard]:
    """The run's corpus and standard, from where they were unless they have moved."""
    weeks = load_corpus(Path(corpus) if corpus else records.located(manifest["corpus"]["path"], workspace))
    if weeks.packs_hash != manifest["hashes"]["corpus"]:
        found = f"packs or a register other than those that {manifest['run_id']} answered"
        raise InputError(found, "the same ones, or a new run", str(weeks.folder))
    return weeks, load_standard(standard or records.located(manifest["standard"]["path"], workspace))


def score_answers(folder: Path, cases: Sequence[Case], standard: Standard) -> list[Scored]:
    answers = read_answers(folder)
    if missing := [case.file for case in cases if case.file not in answers]:
        raise InputError(f"{folder.name} has no answer for {some(missing)}", "a finished run; add --resume")
    return [score_case(case, answers[case.file], standard, answers) for case in cases]


def derived_files(manifest: Manifest, scored: Sequence[Scored], standard: Standard) -> dict[str, str]:
    """Each file that is derived from the answers, by name. No date or timing is in any of them."""
    summary = summarise(scored)
    files = {SCORES: as_lines(stored_score(each.score) for each in scored)}
    if manifest["hashes"]["key"] is None:
        files[RESULTS] = as_lines(each.result.as_dict() for each in scored)
    elif manifest.get("experiment") == "injection":
        rows = list(trials(scored))
        files[TRIALS], summary["injection"] = as_lines(rows), count_trials(rows)
    elif manifest["canary"] or manifest["kind"] == "model":
        summary["canary"] = _against_modal(scored[:CANARY_WEEKS], standard)
    return files | {SUMMARY: as_json(summary)}


def _against_modal(first: Sequence[Scored], standard: Standard) -> Row:
    modal = [score_case(s.case, free_arm("modal")(s.case.week) if s.case.week else Answer(), standard) for s in first]
    counts = {"weeks": len(first)}
    for prefix, scored in (("", first), ("modal_", modal)):
        counts |= {prefix + name: sum(s.score["outcome"] == name for s in scored) for name in ("right", "wrong")}
    return counts


def write_scores(folder: Path, manifest: Manifest, cases: Sequence[Case], standard: Standard) -> None:
    scored = score_answers(folder, cases, standard)
    for name, text in derived_files(manifest, scored, standard).items():
        write_text(folder / name, text)
    answered = {row["file"]: row for row in records.read_rows(folder / TIMINGS, file=str)}
    timings = ({**answered.get(s.case.file, {"file": s.case.file}), **_rounded(s.seconds)} for s in scored)
    write_text(folder / TIMINGS, as_lines(timings))
    if manifest["kind"] == "model":
        named = {each.answer.usage.get("model") for each in scored if each.answer.usage}
        manifest = {**manifest, "served_as": sorted(filter(None, named))}
        sent = {
            digest(c["sent"]): c["sent"] for c in read_calls(folder) if "sent" in c and c.get("outcome") in BY_THE_MODEL
        }
        manifest = {**manifest, "sent": list(sent.values())} if sent else manifest
    write_text(folder / MANIFEST, as_json(manifest | {"complete": True}))


def _rounded(seconds: dict[str, float]) -> dict[str, float]:
    return {station: round(value, 6) for station, value in seconds.items()}


def _says_the_same(name: str, kept: str, derived: str | None) -> bool:
    """Result rows can gain fields from one release to the next, which changes no result."""
    if name != RESULTS or derived is None:
        return kept == derived
    then, now = ([json.loads(line) for line in text.splitlines()] for text in (kept, derived))
    return _is_part_of(then, now)


def _is_part_of(then: Any, now: Any) -> bool:
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and _is_part_of(value, now[key]) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(_is_part_of, then, now))
    return bool(then == now)


def rescore(
    run_id: str,
    workspace: Path,
    corpus: str | Path | None = None,
    standard: str | Path | None = None,
    *,
    supersede: bool = False,
) -> list[str]:
    """Derive the scores again and return the names of the files that differed.

    Scores that differ are replaced only with `supersede`, and the old ones are then kept in earlier-N/.
    """
    folder = records.run_folder(workspace, run_id)
    records.read_manifest(folder)  # before the lock, so that a mistyped id leaves nothing behind
    with records.locked(folder):
        old = records.read_manifest(folder)
        weeks, rules = inputs_of(old, workspace, corpus, standard)
        hashes: Hashes = {**old["hashes"], "key": weeks.key_hash, "standard": standard_hash(rules)}
        new: Manifest = {**old, "hashes": hashes, "grader": GRADER_VERSION}
        if standard:
            new["standard"] = {"name": rules.name, "path": records.portable(rules.path, workspace)}
        cases = cases_of(new, weeks)
        if not old["complete"]:
            write_scores(folder, new, cases, rules)
            return []
        files = derived_files(new, score_answers(folder, cases, rules), rules)
        kept = [name for name in (SCORES, SUMMARY, RESULTS, TRIALS) if (folder / name).exists()]
        differing = [name for name in kept if not _says_the_same(name, read_text(folder / name), files.get(name))]
        causes = [name for name in ("key", "standard") if hashes.get(name) != old["hashes"].get(name)]
        if old["grader"] != GRADER_VERSION:
            causes.append("grader")
        if (causes or differing) and not supersede:
            found = f"the {' and '.join(causes)} changed" if causes else f"the answers no longer give {differing[0]}"
            raise InputError(
                f"{found} since {run_id} was scored", "--supersede, to score again and keep the old scores"
            )
        if causes or differing:
            earlier = records.unused(folder / "earlier-")
            earlier.mkdir()
            for name in (MANIFEST, *kept):
                shutil.copyfile(folder / name, earlier / name)
        for name in set(kept) - files.keys():
            (folder / name).unlink()
        for name, text in (files | {MANIFEST: as_json(new)}).items():
            write_text(folder / name, text)
        return differing
