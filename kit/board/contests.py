"""Arm against arm on the same weeks, and what that says of paying for a model."""

from typing import Any

import pandas as pd

from kit.base.json_text import Row
from kit.board.published import Published
from kit.board.spending import PRICED_WEEKS, prices, token_use
from kit.board.wording import dollars, listed
from kit.grading.comparison import paired_test

_OF_THE_SUBJECT = ("called", "right", "referred", "wrong", "hidden")
_TEST = ("fixed", "broken", "difference", "low", "high", "mid_p", "result")
_DID = {"better": "did better than", "worse": "did worse than", "a tie": "tied with"}


def against_subject(board: Published) -> pd.DataFrame:
    arms, right = board.arms[board.arms.headline], {}
    for names, weeks in board.weeks.groupby(["set", "run_id"]):
        right[names] = list(weeks.sort_values("file").outcome == "right")
    rows = []
    for own in arms[arms.subject].to_dict("records"):
        against = {f"against_{name}": own[name] for name in _OF_THE_SUBJECT}
        for other in arms[(arms.set == own["set"]) & ~arms.subject].to_dict("records"):
            test = paired_test(right[own["set"], own["run_id"]], right[own["set"], other["run_id"]])
            rows.append(
                other | against | test | {"result": _result(test, other["suggests"] and own["arm"] == "reader")}
            )
    columns = [*arms.columns, *(f"against_{name}" for name in _OF_THE_SUBJECT), *_TEST]
    kinds: dict[Any, Any] = dict(arms.dtypes.items()) | dict.fromkeys(_TEST[:-1], float)
    kinds |= {f"against_{name}": arms[name].dtype for name in _OF_THE_SUBJECT}
    paired = pd.DataFrame(rows, columns=columns).astype(kinds)
    paired["not_referred"] = paired.against_referred - paired.referred
    paired["not_hidden"] = paired.against_hidden - paired.hidden
    use, priced = token_use(board).drop_duplicates("run_id").set_index("run_id"), prices(board).groupby("run_id").peak
    return paired.assign(
        tokens=paired.run_id.map((use.input_tokens + use.output_tokens) / use.weeks).astype(float),
        tokens_basis=paired.run_id.map(use.basis),
        cheapest=paired.run_id.map(priced.min()).astype(float),
        dearest=paired.run_id.map(priced.max()).astype(float),
    )


def _result(test: Row, by_design: bool) -> str:
    if test["shown"]:
        return "better" if test["difference"] > 0 else "worse"
    if test["difference"]:
        return "no difference shown"
    return "a tie by design" if by_design else "a tie"


def is_a_model_worth_it(board: Published) -> list[str]:
    unknown = "Whether a language model is worth paying for is **not measured**"
    models = board.arms[board.arms.is_model]
    if models.empty:
        return [f"{unknown}: this board has no full run of one."]
    paired = against_subject(board)
    met = paired[paired.is_model & ~paired.suggests].fillna({"model": "its own"})
    if models.suggests.all():
        said = [f"{unknown}: in {listed(models.called)} it only suggests, and decides no week."]
    elif met.empty or board.subject.is_model.iloc[0]:
        said = [f"{unknown}: {listed(models.called)} met no free arm on the same weeks."]
    else:
        # Each model's best arm, on the most trusted set that it ran on.
        trusted = met[met.set == met.groupby("model").set.transform("first")]
        ranked = trusted.sort_values(["difference", "wrong"], ascending=[False, True], kind="stable")
        best, *others = ranked.drop_duplicates("model").itertuples()
        cheaper = trusted[
            (trusted.model == best.model) & (trusted.result == "better") & (trusted.dearest < best.dearest)
        ]
        said = [_word(best), _evidence(best), *map(_evidence, [*cheaper.itertuples(), *others])]
    return said


def caveats(board: Published) -> list[str]:
    models = board.arms[board.arms.is_model & (board.arms.caveat != "")]
    said = list(dict.fromkeys(map("{}: {}".format, models.model.fillna(models.arm), models.caveat)))
    called = board.history.hosted | ((board.history.kind == "own") & board.history.is_model)
    return said if called.any() else [*said, "No provider's API has been called by any run on this board."]


def _weeks(arm: Any) -> str:
    return f"{arm.weeks:,} {'practice weeks' if arm.wordings in ('known', 'practice') else 'weeks'}"


def _word(arm: Any) -> str:
    """The answer, in bold, and its ground."""
    weeks = _weeks(arm)
    if arm.result != "better":
        word = "No model measured is worth paying for" if arm.result == "worse" else "No model is shown to be worth it"
        did = _DID.get(arm.result, "showed no clear difference from")
        return f"**{word}:** on the same {weeks}, {arm.called} {did} {arm.against_called}."
    harms = {"wrong": arm.wrong - arm.against_wrong, "with a hidden finding": -arm.not_hidden}
    if worse := [f"{count:,} more {harm}" for harm, count in harms.items() if pd.notna(count) and count > 0]:
        found = f"of {weeks}, {arm.called} got more right than {arm.against_called}, but {listed(worse)}"
        return f"**A model is a trade, and not a plain gain:** {found}."
    gained = arm.right - arm.against_right
    saved = {"from review": arm.not_referred, "from a wrong result": arm.against_wrong - arm.wrong}
    what = listed(f"{count:,} {fate}" for fate, count in saved.items() if count > 0)
    found = f"of {weeks}, {arm.called} saved {what}"
    if pd.isna(arm.dearest):
        return f"**A model did better, at a price that is not measured:** {found}."
    each = dollars(arm.dearest * arm.weeks / PRICED_WEEKS / gained)
    cost = "a review" if arm.against_wrong == arm.wrong else "such a week"
    priced = f"Its {arm.tokens_basis} tokens are priced at the dearest rate card."
    return f"**On these weeks, a model pays if {cost} costs you more than {each}:** {found}. {priced}"


def _evidence(arm: Any) -> str:
    counts = [f"Clear weeks referred: {arm.referred:,} against {arm.against_referred:,}."]
    counts += [f"Weeks with a hidden finding: {arm.hidden:,} against {arm.against_hidden:,}."] if arm.live else []
    counts += [f"Weeks wrong: {arm.wrong:,} against {arm.against_wrong:,}."]
    price = f"would cost {dollars(arm.cheapest)} to {dollars(arm.dearest)} for {PRICED_WEEKS:,} weeks at hosted prices"
    tokens = "Its tokens are not known." if pd.isna(arm.dearest) else f"Its {arm.tokens_basis} tokens {price}."
    did = _DID.get(arm.result, "showed no clear difference from")
    return " ".join([f"{arm.called} {did} {arm.against_called} on the same {_weeks(arm)}.", *counts, tokens])
