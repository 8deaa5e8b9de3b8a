"""Count and price what each model arm would send, with the local model's tokenizer and no call.

The tokenizer, 2 MB, comes from Hugging Face. Other models cut text differently, so the prices are arithmetic.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from tokenizers import CompiledTokenizer, Tokenizer

import kit
from kit.arms import MODEL_ARMS
from kit.arms.cascade import Cascade, unread_notes
from kit.arms.cost import load_rates
from kit.arms.model import ModelArm, model_arm
from kit.arms.prompts import Request
from kit.base.files import write_text
from kit.base.json_text import Row, as_json
from kit.grading import records
from kit.grading.corpus import Case, load_corpus
from kit.grading.rescoring import read_answers
from kit.rules.findings import SIX_FIELDS
from kit.rules.standard import load_standard
from tools.local_model import MODEL
from tools.records import ROOT, corpora

COUNTED = ("corpus", "final-everyday", "final-awkward", "final-sample")
_WHY = "One entry was logged outside its window, and every other slot has a counting entry in range."


def as_chat(messages: Iterable[dict[str, str]]) -> str:
    """SmolLM2's chat template."""
    return "".join(f"<|im_start|>{m['role']}\n{m['content']}<|im_end|>\n" for m in messages)


def requests_of(arm: ModelArm, name: str, cases: tuple[Case, ...]) -> list[Request] | None:
    """The cascade's come from the reader's recorded run, so that counting never spends an unseen set."""
    weeks = {case.file: case.week for case in cases if case.week}
    if not isinstance(arm, Cascade):
        return [request for week in weeks.values() if (request := arm.request(week))]
    answers = read_answers(records.run_folder(ROOT, f"{name}-reader"))
    if not answers:
        return None
    return [r for file, week in weeks.items() if (r := arm.request_about(week, unread_notes(week, answers[file])))]


def count_corpus(tokenizer: CompiledTokenizer, arms: dict[str, ModelArm], name: str, folder: Path) -> Row:
    def size(text: str) -> int:
        return len(tokenizer.encode(text).ids)

    cases = load_corpus(folder).cases
    counts: Row = {}
    for arm_name, arm in arms.items():
        if (requests := requests_of(arm, name, cases)) is None:
            continue
        sizes = [size(as_chat(request.messages) + "<|im_start|>assistant\n") for request in requests]
        counts[arm_name] = {
            "weeks": len(cases),
            "calls": len(sizes),
            "input_tokens": sum(sizes),
            "stable_tokens": len(sizes) * size(as_chat(arm.prompt.request("week").messages[:-1])),
            "largest_call": max(sizes, default=0),
            "output_tokens": None,
        }
    # No model has answered model_pack, so its output is counted on the key's own fields and a sentence of usual length.
    replies = [
        {f: c.key[f] for f in SIX_FIELDS} | {"why": _WHY, "confidence": 0.9}
        for c in cases
        if c.key and "verdict" in c.key
    ]
    written = sum(size(json.dumps(reply)) for reply in replies)
    counts["model_pack"]["output_tokens"] = round(written * len(cases) / len(replies))
    return counts


def priced(count: Row, pack_tokens: int, output_a_call: float | None) -> Row:
    """At peak prices with nothing cached. The note arms' output is the mean of the local model's recorded replies."""
    output = count["output_tokens"] or round(count["calls"] * (output_a_call or 0))
    costs = {model: f"{rate.cost(count['input_tokens'], 0, output):f}" for model, rate in load_rates(ROOT).items()}
    share = round(count["input_tokens"] / pack_tokens, 4)
    known = count["output_tokens"] is not None or output_a_call is not None
    return count | {
        "output_tokens": output if known else None,
        "share_of_model_pack": share,
        "cost": costs if known else {},
    }


def main() -> None:
    tokenizer, standard = Tokenizer.from_pretrained(MODEL).compile(), load_standard()
    arms = {name: model_arm(name, standard) for name in MODEL_ARMS}
    calls = kit.load_runs(workspace=ROOT).calls.query("run_id == 'corpus-model_notes'")["output_tokens"].dropna()
    output_a_call = float(calls.mean()) if len(calls) else None
    counted = {}
    for name, folder in corpora().items():
        if name in COUNTED:
            counts = count_corpus(tokenizer, arms, name, folder)
            pack_tokens = counts["model_pack"]["input_tokens"]
            counted[name] = {arm: priced(count, pack_tokens, output_a_call) for arm, count in counts.items()}
            print(name, *(f"{arm} {count['share_of_model_pack']:.1%}" for arm, count in counted[name].items()))
    parts = {
        name: [
            {"heading": heading, "tokens": len(tokenizer.encode(text).ids)} for heading, text in arm.prompt.parts[:-1]
        ]
        for name, arm in arms.items()
    }
    prompts = {name: arm.prompt.sha256 for name, arm in arms.items()}
    record = {"format": 1, "tokenizer": MODEL, "prompts": prompts, "parts": parts, "corpora": counted}
    write_text(ROOT / "data/derived/tokens.json", as_json(record))


if __name__ == "__main__":
    main()
