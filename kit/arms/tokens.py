"""Counting tokens with no tokenizer."""

import re

from kit.arms.prompts import Request

# Where the usual tokenizers cut before they look anything up: words, up to three digits, marks, and runs of spaces.
_PIECE = re.compile(r"[^\r\n\w]?[^\W\d_]+|\d{1,3}| ?(?:[^\s\w]|_)+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+")
_TOKENS_A_PIECE = 1.1  # rare words are cut again: SmolLM3's tokenizer gives 1.03 on notes and 1.14 on packs


def text_of(request: Request) -> str:
    return "\n".join(message["content"] for message in request.messages)


def fewest_tokens(text: str) -> int:
    return len(_PIECE.findall(text))


def likely_tokens(text: str) -> int:
    return round(fewest_tokens(text) * _TOKENS_A_PIECE)
