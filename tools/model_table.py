"""Write data/models.json from LiteLLM's table of what models take: `python -m tools.model_table WHEEL`.

`pip download --no-deps litellm` fetches the wheel. LiteLLM itself is far too large to depend on.
"""

import json
import sys
import zipfile
from pathlib import Path

from kit.arms.dialect import TABLE, undated
from kit.base.files import shipped, write_text
from kit.base.json_text import Row

IN_THE_WHEEL = "litellm/model_prices_and_context_window_backup.json"
# Each maker's host, and what holds for any model there.
MAKERS: dict[str, tuple[str, Row]] = {
    "openai": ("api.openai.com", {"ceiling": "max_completion_tokens"}),
    "gemini": ("generativelanguage.googleapis.com", {}),
    "anthropic": ("api.anthropic.com", {"reasoning": "disabled", "form": "plain_schema"}),
    "deepseek": ("api.deepseek.com", {"reasoning": "disabled", "form": "json_object"}),
}


def dialect_of(row: Row) -> Row:
    """The fields that differ from a plain Dialect's."""
    maker = row["litellm_provider"]
    dialect = dict(MAKERS[maker][1])
    if not row.get("supports_reasoning"):
        dialect["reasoning"] = None
    elif row.get("thinking_always_on"):
        dialect |= {"reasoning": None, "thinks": True}
    elif maker in ("openai", "gemini") and not row.get("supports_none_reasoning_effort"):
        dialect |= {"reasoning": "minimal" if row.get("supports_minimal_reasoning_effort") else "low", "thinks": True}
    if row.get("supports_sampling_params") is False or (maker == "openai" and dialect.get("thinks")):
        dialect["temperature"] = False
    if not row.get("supports_response_schema"):
        dialect["form"] = "json_object"
    return dialect


def main(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        table = json.loads(archive.read(IN_THE_WHEEL))
    models = {
        name.rpartition("/")[2]: dialect_of(row)
        for name, row in table.items()
        if row.get("litellm_provider") in MAKERS and row.get("mode") == "chat" and not name.startswith("ft:")
    }
    own = {
        name: row for name, row in sorted(models.items()) if name == undated(name) or row != models.get(undated(name))
    }
    parts = [f'"source": "LiteLLM {wheel.name.split("-")[1]} (MIT), {IN_THE_WHEEL}"']
    for part, rows in (("hosts", dict(MAKERS.values())), ("models", own)):
        parts.append(
            f'"{part}": {{\n' + ",\n".join(f' "{name}": {json.dumps(row)}' for name, row in rows.items()) + "\n}"
        )
    write_text(shipped(TABLE), "{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
