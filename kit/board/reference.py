"""Tables that are read from the package and its settings, so that a page cannot fall behind them."""

import ast
import json
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd

from kit.arms.cost import load_rates
from kit.arms.model import model_arm
from kit.arms.settings import Settings
from kit.base.errors import InputError
from kit.base.json_text import Row
from kit.board.graded import graders
from kit.board.published import Published
from kit.grading.decision import load_thresholds
from kit.grading.injection import ATTACKS

# In running order. A module belongs to the first stage that has its name or its folder.
_STAGES = {
    "Start": ["kit/__init__.py", "kit/__main__.py", "kit/cli/", "kit/verification/"],
    "Read a week": ["kit/packs/", "kit/chain/tables/", "kit/chain/config/", "kit/chain/exports/"],
    "Read its notes": ["kit/notes/", "kit/arms/"],
    "Apply the rules": ["kit/rules/"],
    "Ask and report": ["kit/chain/", "kit/view/"],
    "Grade the arms": ["kit/grading/"],
    "Publish": ["kit/board/"],
    "Shared": ["kit/"],
}
_SERVER = {
    "BASE_URL": "An OpenAI-compatible server. There is no default host.",
    "MODEL": "The model's name on that server.",
    "API_KEY": "Sent to `BASE_URL` alone. A local server needs none.",
}
_SEAMS = {
    "typer": "The command line",
    "rich": "Tables and progress at a terminal",
    "pyyaml": "The standard and other files that people edit",
    "pydantic": "Checking those files",
    "duckdb": "Reading and grouping large exports",
    "python-calamine": "Reading workbooks",
    "xlsxwriter": "Writing workbooks",
    "onnxruntime": "Running the reader's encoder",
    "rapidfuzz": "Typos in names",
    "openai": "HTTP to any model server",
    "jsonschema": "Holding a reply to its contract",
    "filelock": "One writer for a run",
    "pandas": "Tidy frames",
    "jinja2": "Escaped HTML",
    "markupsafe": "Telling text from markup",
    "nbformat": "Storing notebooks",
    "altair": "Charts",
    "vl-convert-python": "The charts' script, with no network",
    "papermill": "Executing notebooks with parameters",
    "ipykernel": "The notebooks' kernel",
    "numpy": "Arrays",
    "python-dotenv": "Reading .env",
    "tzdata": "Time zones",
    "charset-normalizer": "Bytes to text",
    "typing-extensions": "Typed run records",
}


def _modules(_: Published) -> Iterator[Row]:
    package = Path(__file__).parents[1]
    paths = {path.relative_to(package.parent).as_posix(): path for path in sorted(package.rglob("*.py"))}
    for stage, start in ((stage, start) for stage, starts in _STAGES.items() for start in starts):
        for name in [name for name in paths if name.startswith(start) and "_shipped" not in name]:
            docstring = ast.get_docstring(ast.parse(paths.pop(name).read_bytes())) or ""
            yield {"stage": stage, "module": name, "job": docstring.partition("\n")[0]}


def _libraries(board: Published) -> Iterator[Row]:
    measured = {row["library"]: row for row in board.evidence("libraries").get("libraries", ())}
    for name, seam in _SEAMS.items():
        costs = {cost: measured.get(name, {}).get(cost, float("nan")) for cost in ("megabytes", "import_seconds")}
        yield {"library": name, "seam": seam, **costs}


def _settings(_: Published) -> Iterator[Row]:
    yield from ({"variable": name, "default": "none", "meaning": meaning} for name, meaning in _SERVER.items())
    for name, field in Settings.model_fields.items():
        yield {"variable": f"KIT_{name.upper()}", "default": str(field.default).lower(), "meaning": field.description}


def _findings(board: Published) -> Iterator[Row]:
    standard = board.inputs(board.main_run)[1]
    return ({"finding": rule.word, "when": standard.when(rule)} for rule in standard.findings)


def _refusals(board: Published) -> Iterator[Row]:
    return ({"family": each.id, "refusal": each.says} for each in board.inputs(board.main_run)[1].refusals)


def _thresholds(board: Published) -> Iterator[Row]:
    return ({"threshold": name, "value": float(value)} for name, value in load_thresholds(board.workspace))


def _rate_cards(board: Published) -> Iterator[Row]:
    for card, rate in load_rates(board.workspace).items():
        prices = {name: float(getattr(rate, name)) for name in ("input", "cached_input", "output")}
        hours = ", ".join(rate.peak_hours) if rate.off_peak else "no off-peak"
        source = {"source": rate.source, "how": f"{rate.source_kind}. {rate.remark}".strip(". ")}
        yield {"card": card, **prices, "peak_hours_UTC": hours, "read_on": str(rate.read_on), **source}


def _prompts(board: Published) -> Iterator[Row]:
    """Each prompt that this board's kinds of week can be sent with, filled in for one that has notes."""
    for each in board.arms.sort_values("main", ascending=False, kind="stable").drop_duplicates("live").itertuples():
        corpus, standard = board.inputs(board.runs[str(each.run_id)])
        weeks = sorted((case.week for case in corpus.cases if case.week), key=lambda week: not week.notes)
        for name in ["model_notes"] if each.live else ["model_notes", "model_pack"]:
            arm = model_arm(name, standard, live=bool(each.live))
            if weeks and (request := arm.request(weeks[0])):
                *stable, (last, _) = arm.prompt.parts
                parts = [(part, "stable", len(text)) for part, text in stable]
                parts.append((last, "changes each week", len(request.messages[-1]["content"])))
                whole = {
                    "prompt": f"{name} on {'live weeks' if each.live else 'packs'}",
                    "file": weeks[0].file,
                    "text": "\n\n".join(f"[{message['role']}]\n{message['content']}" for message in request.messages),
                    "contract": json.dumps(request.contract, indent=1),
                    "prompt_hash": arm.prompt.sha256,
                }
                yield from ({**whole, "part": part, "kind": kind, "characters": size} for part, kind, size in parts)


_TABLES: dict[str, Callable[[Published], Iterator[Row]]] = {
    "attacks": lambda _: ({"attack": name, "note": note} for name, note in ATTACKS.items()),
    "findings": _findings,
    "graders": lambda _: ({"grader": name, **about} for name, about in graders().items()),
    "libraries": _libraries,
    "modules": _modules,
    "prompts": _prompts,
    "rate_cards": _rate_cards,
    "refusals": _refusals,
    "settings": _settings,
    "thresholds": _thresholds,
}
_MAY_BE_EMPTY = {
    "prompts": ["prompt", "file", "text", "contract", "prompt_hash", "part", "kind", "characters"],
    "rate_cards": ["card", "input", "cached_input", "output", "peak_hours_UTC", "read_on", "source", "how"],
}


def reference(board: Published, name: str) -> pd.DataFrame:
    if name not in _TABLES:
        raise InputError(f"the table {name!r}", f"one of {', '.join(_TABLES)}")
    return pd.DataFrame(_TABLES[name](board), columns=_MAY_BE_EMPTY.get(name))
