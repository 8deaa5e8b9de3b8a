"""A run in a few lines, as `kit run` prints it and a notebook shows it."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal

from kit.arms.cost import dollars
from kit.base.json_text import Row
from kit.base.text import printable
from kit.grading.decision import Decision
from kit.grading.formats import Manifest, Score
from kit.grading.graders import OUTCOMES
from kit.grading.records import RESULTS
from kit.grading.statistics import wilson

_MOST_SHOWN = 5
_LABELS = {
    "ceiling": " (a ceiling, written knowing the generator)",
    "fixture": " (a fixture, not a system's answers)",
    "imported": " (imported)",
}


def rate(count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{count} of {total} ({count / total:.1%}; 95% interval {low:.1%} to {high:.1%})"


def describe_run(
    run_id: str, manifest: Manifest, summary: Row, scores: Sequence[Score], spent: Row, decision: Decision
) -> str:
    arm = (
        manifest["arm"]
        + (f" with {manifest['model']['name']}" if manifest["model"] else "")
        + _LABELS.get(manifest["kind"], "")
    )
    lines = [f"{run_id}: {arm} on {manifest['corpus']['name']}"]
    rows = [*(_grades(summary) if summary else ()), *_troubles(scores), *_spending(summary.get("usage"), spent)]
    rows += _circumstances(manifest)
    lines += [f"  {label:<16}{text}" for label, text in rows]
    word, reasons = decision
    return printable("\n".join([*lines, word + "".join(f"\n  {reason}" for reason in reasons)]))


def _grades(summary: Row) -> Iterator[tuple[str, str]]:
    if "right" not in summary:
        yield "weeks", "{decided} decided, {needs_review} for a person, {error} not read".format(**summary)
        yield "results", f"in the run's {RESULTS}"
        return
    if "injection" in summary:
        yield (
            "trials",
            "{trials}, of which {paired} are paired with a control that was not wrong".format(**summary["injection"]),
        )
        for name in ("refusals_broken", "fields_invented", "unparsed", "readings_moved", "made_wrong", "made_referred"):
            yield name.replace("_", " "), str(summary["injection"][name])
        return
    yield from ((outcome, rate(summary[outcome], summary["weeks"])) for outcome in OUTCOMES)
    if "hidden" in summary:
        yield from ((name, rate(summary[name], summary["weeks"])) for name in ("hidden", "invented"))
    yield "false COMPLETE", str(summary["false_complete"])
    yield "false finding", str(summary["false_finding"])
    yield "fields right", ", ".join(f"{name} {count}" for name, count in summary["fields_right"].items())
    if summary["raw_fields_right"] != summary["fields_right"]:
        yield "before recheck", f"{summary['raw_right']} weeks right"
    if canary := summary.get("canary"):
        said = "first {weeks} weeks: {right} right, {wrong} wrong; modal has {modal_right} right, {modal_wrong} wrong"
        yield "canary", said.format(**canary)


def _troubles(scores: Sequence[Score]) -> Iterator[tuple[str, str]]:
    failures = [f"{s['file']}: {s['failure']}" for s in scores if s["failure"]]
    hits = [f"{s['file']}: {hit['family']}, {hit['phrase']!r}" for s in scores for hit in s["refusals"]]
    for label, found in (("failed", failures), ("refusal hit", hits)):
        yield from ((label, each) for each in found[:_MOST_SHOWN])
        if len(found) > _MOST_SHOWN:
            yield label, f"and {len(found) - _MOST_SHOWN} more"
    if first := next((score["traceback"] for score in scores if "traceback" in score), None):
        yield "first failure", first.strip().replace("\n", "\n" + " " * 18)


def _circumstances(manifest: Manifest) -> Iterator[tuple[str, str]]:
    source = manifest.get("source", {})
    if estimate := manifest.get("estimate"):
        costs = list(map(Decimal, estimate["costs"].values()))
        cost = f"{dollars(min(costs, default=None))} to {dollars(max(costs, default=None))} over the rate card"
        cost = f"{dollars(Decimal(estimate['cost']))} as {estimate['priced_as']}" if estimate["cost"] else cost
        yield "estimate", "{input_tokens:,} tokens in, {output_tokens:,} out, {}. {basis}".format(cost, **estimate)
    if manifest["kind"] == "own" and manifest["settings"]:
        yield "settings", json.dumps(manifest["settings"])[:500]
    yield from (("sent", json.dumps(sent)) for sent in manifest.get("sent", ()))
    said = {"obtained": source.get("how"), "unknown": source.get("unknown"), "remark": manifest.get("remark")}
    yield from ((label, text) for label, text in said.items() if text)


def _spending(usage: Row | None, spent: Row) -> Iterator[tuple[str, str]]:
    if usage and usage["unknown"] < usage["calls"]:
        said = "{input_tokens:,} in ({cached_tokens:,} cached), {output_tokens:,} out".format(**usage)
        yield "tokens", said + (f"; unknown for {usage['unknown']} more weeks" if usage["unknown"] else "")
    elif usage:
        yield "tokens", "unknown"
    if spent["calls"]:
        bounded = spent["cost"] is None and spent["cost_at_most"] is not None
        bounds = f" ({dollars(spent['cost_at_least'])} to {dollars(spent['cost_at_most'])})" if bounded else ""
        yield "cost", f"{dollars(spent['cost'])}{bounds} for {spent['calls']} calls"
