"""kit run, compare, export and import"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from kit.arms import FREE_ARMS, MODEL_ARMS
from kit.base.errors import InputError
from kit.cli.output import progress


def _model(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="Model arms", show_default=False)


RunId = Annotated[str, typer.Option(help="The run is kept in data/runs/<run-id>/.")]
Corpus = Annotated[
    Path | None, typer.Option(help="A folder of packs, with key.jsonl to grade by. Default: the 64 weeks.")
]
Workspace = Annotated[Path, typer.Option(help="The folder that holds data/runs/ and .env.")]
Standard = Annotated[Path | None, typer.Option(help="A brand's own standard.")]
Supersede = Annotated[bool, typer.Option("--supersede", help="Set what has this id aside, and keep it.")]
Prompt = Annotated[Path | None, _model("Your own prompt file.")]
Sample = Annotated[int | None, typer.Option(help="Only so many weeks, drawn by --seed.", min=1)]
Seed = Annotated[int | None, typer.Option(help="Under one seed, a smaller sample lies inside a larger.")]
_ARMS = f"{', '.join([*FREE_ARMS, *MODEL_ARMS])}, or your own as module:function"


def run(
    run_id: RunId,
    arm: Annotated[str | None, typer.Option(help=f"One of {_ARMS}.")] = None,
    corpus: Corpus = None,
    workspace: Workspace = Path(),
    standard: Standard = None,
    vocabulary: Annotated[Path | None, typer.Option(help="A brand's own words, for the reader.")] = None,
    setting: Annotated[list[str] | None, typer.Option(help="A keyword for your own arm.", metavar="NAME=VALUE")] = None,
    sample: Sample = None,
    seed: Seed = None,
    remark: Annotated[str, typer.Option(help="Words to keep with the run.", show_default=False)] = "",
    canary: Annotated[bool, typer.Option("--canary", help="Only the first 8 weeks, beside modal.")] = False,
    injection: Annotated[
        bool, typer.Option("--injection", help="Five weeks, clean and under 3 hostile notes.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Answer the weeks that this run still lacks.")] = False,
    supersede: Supersede = False,
    rescore: Annotated[
        bool, typer.Option("--rescore", help="Derive the scores again from the stored answers.")
    ] = False,
    yes: Annotated[bool, _model("Make the calls. Without it, only the estimate is printed.", "--yes")] = False,
    prompt: Prompt = None,
    max_cost: Annotated[str | None, _model("Cap on this run, in dollars.")] = None,
    max_calls_a_day: Annotated[int | None, _model("Cap on all the workspace's runs.")] = None,
    decide: Annotated[bool | None, _model("Let the cascade's model decide, not only suggest.")] = None,
    temperature: Annotated[str | None, _model("0 by default; none leaves it to the server.")] = None,
    max_output_tokens: Annotated[int | None, _model("The ceiling on one reply; 1024 unless the model reasons.")] = None,
    reasoning: Annotated[str | None, _model("off (the default), or default for the server's own.")] = None,
    json_schema: Annotated[bool | None, _model("Hold replies to the contract; on by default.")] = None,
    concurrency: Annotated[int | None, _model("Calls in flight; 4 by default.")] = None,
    timeout: Annotated[float | None, _model("Seconds to wait for a reply; 120 by default.")] = None,
    retries: Annotated[int | None, _model("Further calls when the server is busy; 6 by default.")] = None,
) -> None:
    """Run an arm over a corpus, and grade it."""
    given = dict(locals())
    from kit.arms.settings import Settings
    from kit.grading.runner import run_arm
    from kit.grading.runs import load_runs

    if rescore:
        if resume or canary or injection or sample:
            raise InputError(
                "--rescore with --resume, --canary, --injection or --sample", "--rescore alone: it answers nothing"
            )
        _rescore(run_id, arm, workspace, corpus, standard, supersede)
        return
    if arm is None:
        raise InputError("no --arm", f"one of {_ARMS}; or --rescore")
    made = run_arm(
        run_id,
        arm,
        corpus,
        workspace=workspace,
        standard=standard,
        vocabulary=vocabulary,
        prompt=prompt,
        settings={name: given[name] for name in Settings.model_fields if given[name] is not None}
        | dict(map(_setting, setting or ())),
        sample=sample,
        seed=seed,
        remark=remark,
        confirm=yes,
        canary=canary,
        injection=injection,
        resume=resume,
        supersede=supersede,
        progress=lambda items, total: progress(items, None if arm in MODEL_ARMS else total, "Answering"),
    )
    print(made)
    if arm in MODEL_ARMS:
        print(f"All runs of this workspace, superseded ones too: {load_runs(workspace=workspace).total_spent()}.")
    if canary:
        print("For the other weeks, give the same command with --resume, and without --canary or --supersede.")


def _setting(given: str) -> tuple[str, Any]:
    """The value is JSON, or a truth as Python writes it, or else text."""
    name, equals, value = given.partition("=")
    if not (equals and name.isidentifier()):
        raise InputError("a --setting that cannot be read", "NAME=VALUE")
    try:
        return name, json.loads({"True": "true", "False": "false", "None": "null"}.get(value, value))
    except ValueError:
        return name, value


def _rescore(
    run_id: str, arm: str | None, workspace: Path, corpus: Path | None, standard: Path | None, supersede: bool
) -> None:
    from kit.grading.records import read_manifest, run_folder
    from kit.grading.rescoring import rescore
    from kit.grading.runs import load_runs

    recorded = read_manifest(run_folder(workspace, run_id))["arm"]
    if arm and arm.rpartition(":")[2] != recorded:
        raise InputError(f"--arm {arm}", f"{recorded}, which answered {run_id}")
    differing = rescore(run_id, workspace, corpus, standard, supersede=supersede)
    print(load_runs(run_id, workspace=workspace)[run_id])
    print(f"Replaced {', '.join(differing)}; the old ones are kept." if differing else "No score has changed.")


def compare(
    a: Annotated[str, typer.Argument(help="The id of the run to compare with.")],
    b: Annotated[str, typer.Argument(help="The id of the run under test.")],
    workspace: Workspace = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as one JSON object.")] = False,
) -> None:
    """Say which weeks run B fixed and broke, and whether that is more than chance. Exits 1 if a guard differs."""
    from kit.grading.comparison import compare

    comparison = compare(a, b, workspace=workspace)
    print(json.dumps(comparison.summary) if as_json else comparison)
    raise typer.Exit(int(bool(comparison.summary["guards_differing"])))


def export(
    out: Annotated[Path, typer.Argument(help="A folder for prompts.jsonl and source.json.")],
    arm: Annotated[str, typer.Option(help=f"Whose prompts: {', '.join(MODEL_ARMS)}.")] = "model_pack",
    corpus: Corpus = None,
    workspace: Workspace = Path(),
    standard: Standard = None,
    prompt: Prompt = None,
    sample: Sample = None,
    seed: Seed = None,
) -> None:
    """Write a corpus's prompts, with nothing of its key, for any other system to answer."""
    from kit.grading.exchange import PROMPTS, SOURCE, export_prompts

    count = export_prompts(out, arm, corpus, workspace, standard, prompt, sample, seed)
    print(
        f"Wrote {count} prompts to {out / PROMPTS}. Fill in {out / SOURCE}, put the replies beside it, then kit import."
    )


def import_(
    replies: Annotated[Path, typer.Argument(help='JSON lines: {"id": ..., "reply": ...}, and optionally "usage".')],
    run_id: RunId,
    source: Annotated[Path | None, typer.Option(help="Their origin. Default: source.json beside them.")] = None,
    corpus: Corpus = None,
    workspace: Workspace = Path(),
    standard: Standard = None,
    prompt: Prompt = None,
    supersede: Supersede = False,
    decide: Annotated[bool, _model("Let the cascade's model decide, not only suggest.", "--decide")] = False,
    keep_invalid: Annotated[
        bool, typer.Option("--keep-invalid", help="Grade a reply that breaks the contract as a run would.")
    ] = False,
) -> None:
    """Grade another system's replies to exported prompts, as a run."""
    from kit.grading.exchange import SOURCE, import_replies

    origin = source or replies.with_name(SOURCE)
    options = {"supersede": supersede, "decide": decide, "keep_invalid": keep_invalid}
    print(import_replies(run_id, replies, origin, corpus, workspace, standard, prompt, **options))
