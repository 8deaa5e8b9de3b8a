"""Prompt files. Each `# Heading` starts a part; the last part holds the week, and all the others never change."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.base.json_text import Row, digest
from kit.rules.standard import COMPLETE, Standard

# The standard is a brand's own. A prompt that names one of these invites the model to apply some other rulebook.
_ACRONYMS = "FDA USDA FSIS CDC FSA EFSA CFIA FSANZ FSSAI FSMA OSHA NSF BRC BRCGS SQF GFSI FHRS KFC IHOP"
_NAMES = (
    "HACCP|ServSafe|ISO ?22000|Codex Alimentarius|Food Code|Food and Drug Administration|Food Standards Agency|"
    "Food Safety (?:Act|Authority)|Department of Agriculture|Health Canada|Safer Food,? Better Business|EcoSure|"
    "Steritech|McDonald'?s?|Burger King|Wendy's|Taco Bell|Pizza Hut|Domino's|Papa John'?s|Chipotle|Starbucks|"
    "Chick-fil-A|Dunkin|Popeyes|Panera|Arby's|Applebee's|Olive Garden|Five Guys|Tim Hortons|Nando's|Greggs|"
    "Pret a Manger|Wetherspoons?|Yum! Brands|Darden|Sodexo|Aramark|Compass Group"
)
_REAL = re.compile(rf"\b(?:{_ACRONYMS.replace(' ', '|')}|Subway|(?i:fda|usda|kfc|{_NAMES.replace(' ', '[ ]')}))\b")
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_TURNS = {"example": "user", "reply": "assistant"}


class Request(NamedTuple):
    messages: list[dict[str, str]]
    contract: Row


@dataclass(frozen=True)
class Prompt:
    """`parts` are headings and their text, with all filled in but `varying`, the placeholder for the week."""

    parts: tuple[tuple[str, str], ...]
    varying: str
    contract: Row

    @property
    def sha256(self) -> str:
        return digest([self.parts, self.contract])

    def request(self, week_text: str) -> Request:
        """Parts headed Example and Reply are sent as turns of a conversation, and other stable ones as the system's."""
        *stable, (_, last) = self.parts
        system = "\n\n".join(f"# {heading}\n{text}" for heading, text in stable if heading.lower() not in _TURNS)
        turns = [(_TURNS[heading.lower()], text) for heading, text in stable if heading.lower() in _TURNS]
        turns = [("system", system), *turns, ("user", last.replace(f"{{{{{self.varying}}}}}", week_text))]
        return Request([{"role": role, "content": text} for role, text in turns if text], self.contract)


def load_prompt(path: Path, varying: str, standard: Standard, contract: Row) -> Prompt:
    values = {
        "standard": _rules(standard),
        "refusals": "\n".join(f"- {refusal.says}" for refusal in standard.refusals),
        "verdicts": _verdicts(standard),
        "contract": json.dumps(contract),
        varying: f"{{{{{varying}}}}}",
    }

    def fill(found: re.Match[str]) -> str:
        if found[1] not in values:
            raise InputError(found[0], f"a placeholder among {', '.join(values)}", str(path))
        return values[found[1]]

    before, *pieces = re.split(r"^# +(.+?) *$", read_text(path), flags=re.MULTILINE)
    given = ([("Instructions", before)] if before.strip() else []) + list(zip(pieces[::2], pieces[1::2], strict=True))
    parts = tuple((heading, _PLACEHOLDER.sub(fill, text.strip())) for heading, text in given)
    if [n for n, (_, text) in enumerate(parts, 1) if values[varying] in text] != [len(parts)]:
        raise InputError(f"{values[varying]} is missing or misplaced", "it in the last part, and only there", str(path))
    whole = " ".join(" ".join(text for part in parts for text in part).replace("’", "'").split())
    if named := _REAL.search(whole):
        origin = standard.path if named[0] in standard.as_markdown().replace("’", "'") else path
        raise InputError(f"the prompt names {named[0]!r}", "no regulator, scheme or real operator", str(origin))
    return Prompt(parts, varying, contract)


def _rules(standard: Standard) -> str:
    counting = [f"{rule.rule}. {rule.says}" for rule in standard.counting]
    lines = (f"- {line}" for line in (*counting, *standard.conventions))
    return "\n".join([f"{standard.name}, the checklist standard of {standard.brand}.", *lines])


def _verdicts(standard: Standard) -> str:
    lines = [f"- {rule.word}: {standard.when(rule)}" for rule in standard.findings]
    lines += [f"- For {check}, the run length is {n or 'off'}." for check, n in standard.run_length_by_check.items()]
    return "\n".join([*lines, f"- {COMPLETE}: none of these is found."])
