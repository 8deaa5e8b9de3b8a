"""How a request is worded for one model: first from a table, and then as the server's refusals teach."""

import re
from typing import Any, NamedTuple

from kit.arms.prompts import Request
from kit.arms.settings import Server, Settings
from kit.base.files import shipped
from kit.base.json_text import Row, read_json

TABLE = "data/models.json"
THINKING_TOKENS = 16_384  # reasoning counts against the ceiling on a reply

_LIMITS = ("minItems", "maxItems", "minimum", "maximum", "pattern")
# By each field of a dialect, the words by which a refusal names it.
_NAMES = {
    "ceiling": r"max_(?:completion_|output_?)?tokens",
    "temperature": r"temperature",
    "reasoning": r"reasoning|think|budget",
    "form": r"response_?(?:format|mime)|json[_ ](?:object|mode)|schema|structured output|m(?:in|ax)_?items",
    "system": r"\bsystem\b.{0,30}\b(?:role|message|instruction)|\brole\b.{0,40}\bsystem\b|developer instruction",
}
_NO_SUCH_PARAMETER = re.compile(
    r"unrecogni[sz]ed|unsupported[_ ]param|unknown (?:param|field|name|arg)|extra[_ ](?:inputs|fields|forbidden)"
    r"|not support (?:thinking|param)|not (?:allowed|permitted)|is not supported with this model",
    re.IGNORECASE,
)
_OF_THE_SCHEMA = re.compile(rf"{'|'.join(_LIMITS)}|regex|grammar|invalid (?:json )?schema|too (?:complex|many)", re.I)
_MORE_REASONING = {"none": "minimal", "minimal": "low"}
_LOOSER_FORM = {"json_schema": "json_object", "plain_schema": "json_object"}
_FLAGS = {
    "ceiling": "another --max-output-tokens",
    "temperature": "--temperature none",
    "reasoning": "--reasoning default",
    "form": "--no-json-schema",
    "system": "a --prompt of one part",
}


class Dialect(NamedTuple):
    """What a model takes. The defaults suit a local server.

    `reasoning` is the least effort that can be asked for, or `disabled` for a server with a switch for it, and a
    model that `thinks` reasons even so. A `form` of `plain_schema` is `json_schema` without limits on values.
    """

    ceiling: str = "max_tokens"
    temperature: bool = True
    reasoning: str | None = "none"
    thinks: bool = False
    form: str | None = "json_schema"
    system: bool = True

    def most_output(self, settings: Settings) -> int:
        chosen = "max_output_tokens" in settings.model_fields_set
        return THINKING_TOKENS if self.thinks and not chosen else settings.max_output_tokens

    def parameters(self, settings: Settings) -> Row:
        """All that is sent beside the model's name and the messages, with the form by its name."""
        sent: Row = {self.ceiling: self.most_output(settings)}
        if self.temperature:
            sent["temperature"] = settings.temperature
        if self.reasoning == "disabled":
            sent["thinking"] = {"type": "disabled"}
        elif self.reasoning:
            sent["reasoning_effort"] = self.reasoning
        if self.form:
            sent["response_format"] = self.form
        return sent if self.system else sent | {"system": "in the first user message"}

    def body(self, request: Request, settings: Settings) -> Row:
        body = self.parameters(settings) | {"messages": request.messages}
        if self.form == "json_object":
            body["response_format"] = {"type": "json_object"}
        elif self.form:
            schema = request.contract if self.form == "json_schema" else _without_limits(request.contract)
            described = {"name": "answer", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
        if body.pop("system", None) and request.messages[0]["role"] == "system":
            system, first, *rest = request.messages
            body["messages"] = [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]
        return body

    def named_in(self, refusal: str) -> str | None:
        """The field that a refusal names first, of those that are sent."""
        found = [(at.start(), name) for name, words in _NAMES.items() if (at := re.search(words, refusal, re.I))]
        return next((name for _, name in sorted(found) if getattr(self, name)), None)

    def after(self, refusal: str, settings: Settings) -> "Dialect | None":
        """The next to try. A temperature that the user chose is never dropped."""
        unknown = _NO_SUCH_PARAMETER.search(refusal)
        match self.named_in(refusal):
            case "ceiling" if self.ceiling == "max_tokens" and (unknown or "max_completion_tokens" in refusal):
                return self._replace(ceiling="max_completion_tokens")
            case "ceiling" if unknown:
                return self._replace(ceiling="max_tokens")
            case "ceiling" if self.thinks:
                return self._replace(thinks=False)
            case "temperature" if "temperature" not in settings.model_fields_set:
                return self._replace(temperature=False)
            case "reasoning" if unknown:
                return self._replace(reasoning=None, thinks=False)
            case "reasoning":
                return self._replace(reasoning=_MORE_REASONING.get(str(self.reasoning)), thinks=True)
            case "form" if self.form == "json_schema" and _OF_THE_SCHEMA.search(refusal):
                return self._replace(form="plain_schema")
            case "form":
                return self._replace(form=_LOOSER_FORM.get(str(self.form)))
            case "system":
                return self._replace(system=False)
        return None

    def flags_for(self, refusal: str) -> str:
        """What to try against a refusal that taught nothing."""
        if named := self.named_in(refusal):
            return _FLAGS[named]
        sent = [_FLAGS[name] for name in ("reasoning", "temperature", "form") if getattr(self, name)]
        return " or ".join(sent) or "another MODEL"


def undated(model: str) -> str:
    return re.sub(r"-\d{4}-?\d\d-?\d\d$", "", model)


def first_dialect(server: Server, settings: Settings) -> Dialect:
    """By the model's name, or else by its host. Any other name, such as a router's or a deployment's, says nothing."""
    table, name = read_json(shipped(TABLE)), server.model.removeprefix("models/")
    rows = (table["models"].get(name), table["models"].get(undated(name)), table["hosts"].get(server.host))
    known = Dialect(**next((row for row in rows if row is not None), {}))
    chosen = "temperature" in settings.model_fields_set
    if settings.reasoning == "default":
        known = known._replace(reasoning=None, thinks=known.thinks or any(rows) and known.reasoning is not None)
    return known._replace(
        temperature=settings.temperature is not None and (known.temperature or chosen),
        form=known.form if settings.json_schema else None,
    )


def _without_limits(schema: Any) -> Any:
    """The reply is still checked against the whole contract."""
    if isinstance(schema, dict):
        return {name: _without_limits(inner) for name, inner in schema.items() if name not in _LIMITS}
    return schema
