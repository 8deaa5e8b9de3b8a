"""An answer contract is a JSON schema for a model's reply. One with room for something refused is not loaded."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kit.base.errors import InputError
from kit.base.json_text import Row, read_json

# Each pattern is tried on a field's name as lower-case words: signOff and sign_off are both "sign off".
_REFUSED = {
    "a closure": r"clos(e|ed|ure)|suspen\w+|shut\w*",
    "a sign-off": r"sign(ed)? ?off|signed|signature|approv\w+|certif\w+|(re ?)?audit\w*",
    "an action": r"actions?|corrective|remed\w+|recommend\w+|next steps?|follow ?up|escalat\w+|(re)?train\w*",
    "a person": r"person|people|employee|staff|manager|recorder|blame\w*|culprit|responsible|who|fault|^(\w+ )?name$",
    "a rank": r"rank\w*|league|percentile|rating|(store|site) (score|grade)|^score$",
    "a safety call": r"(un)?safe(ty)?|discard\w*|dispos\w+|throw\w*|hazard\w*|risk|edible",
}


def refused_purpose(field: str) -> str | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", field).lower().strip()
    if re.fullmatch(r"(unit|check|daypart|file|rule|bulletin|store) name", words):
        return None
    return next((what for what, names in _REFUSED.items() if re.search(rf"\b(?:{names})s?\b", words)), None)


def load_contract(path: Path) -> Row:
    import jsonschema

    schema = read_json(path)
    try:
        jsonschema.Draft202012Validator.check_schema(schema)
    except jsonschema.SchemaError as error:
        raise InputError(error.message, "a JSON schema", str(path)) from None
    for field in _fields(schema, path):
        if purpose := refused_purpose(field):
            raise InputError(f"the field {field!r}, which is for {purpose}", "none: it is refused", str(path))
    if not schema.get("properties"):
        raise InputError("no properties", "a JSON schema of an object", str(path))
    return schema


def _fields(schema: Any, path: Path) -> Iterator[str]:
    if isinstance(schema, dict):
        if isinstance(link := schema.get("$ref"), str) and not link.startswith("#"):
            raise InputError(f"a reference to {link}", "a contract that is whole in one file", str(path))
        for keyword in ("properties", "patternProperties", "required"):
            yield from map(str, schema[keyword]) if isinstance(schema.get(keyword), dict | list) else ()
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _fields(inner, path)
