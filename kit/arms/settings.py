"""A model arm's settings: from the caller, then the environment, then the workspace's .env."""

import io
import os
from collections.abc import Mapping
from decimal import Decimal
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, field_validator

from kit.base.errors import InputError
from kit.base.files import read_text
from kit.base.validation import Strict, checked

# A change to one of these can change an answer, so a run cannot be resumed across it.
SHAPING = ("temperature", "max_output_tokens", "reasoning", "json_schema", "decide")
CAPS = ("max_cost", "max_calls_a_day")


class Settings(Strict):
    """Each is also a flag of `kit run`, and a variable such as KIT_MAX_COST."""

    temperature: float | None = Field(0.0, ge=0, le=2, description="`none` leaves it to the server.")
    max_output_tokens: int = Field(1024, gt=0, description="The ceiling on one reply; more if the model reasons.")
    reasoning: Literal["off", "default"] = Field("off", description="`default` sends no word about reasoning.")
    json_schema: bool = Field(True, description="Ask the server to hold the reply to the answer contract.")
    decide: bool = Field(False, description="Let the cascade's model decide a week, and not only suggest.")
    concurrency: int = Field(4, ge=1, le=64, description="Calls in flight at once.")
    timeout: float = Field(120.0, gt=0, le=86400, description="Seconds of silence before a call is given up.")
    retries: int = Field(6, ge=0, le=10, description="Further calls after a 408, 409, 429, 5xx or time-out.")
    max_calls_a_day: int | None = Field(None, ge=0, description="Over all the runs of the workspace, by UTC date.")
    max_cost: Decimal | None = Field(None, ge=0, description="Dollars for one run.")

    @field_validator("temperature", mode="before")
    @classmethod
    def _left_to_the_server(cls, value: Any) -> Any:
        return None if str(value).lower() == "none" else value


class Server(NamedTuple):
    base_url: str
    model: str
    key: SecretStr

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def local(self) -> bool:
        try:
            return self.host == "localhost" or ip_address(self.host).is_loopback
        except ValueError:
            return False


_SETTING_OF = {f"KIT_{name.upper()}": name for name in Settings.model_fields}


def _env_file(workspace: Path) -> dict[str, str]:
    """A line that is passed over could be a cap, so a broken or mistyped one is refused. No value is ever shown."""
    path, found = workspace / ".env", {}
    for binding in parse_stream(io.StringIO(read_text(path) if path.is_file() else "")):
        name, written = (binding.key or "").upper(), binding.original.string
        line = binding.original.line + written.count("\n", 0, len(written) - len(written.lstrip()))
        meant = name.startswith("KIT_") or name.lower() in CAPS
        if binding.error or (meant and binding.value is None):
            raise InputError("a line that cannot be read", "NAME=value", str(path), line)
        if meant and name not in _SETTING_OF:
            raise InputError(f"the setting {name}", f"one of {', '.join(_SETTING_OF)}", str(path), line)
        if binding.value and binding.value.strip():
            found[name] = binding.value.strip()
    return found


def _environment() -> dict[str, str]:
    return {name: value.strip() for name, value in os.environ.items() if value.strip()}


def load_settings(workspace: Path, given: Mapping[str, Any] | None, earlier: Mapping[str, Any]) -> Settings:
    """`earlier` has the limits of a run that is resumed. Its caps hold until others are given."""
    variables = _env_file(workspace) | _environment()
    found = {name: variables[key] for key, name in _SETTING_OF.items() if key in variables}
    return checked(Settings, {name: earlier.get(name) for name in CAPS} | found | dict(given or {}), "the settings")


def _key(written: Mapping[str, str], exported: Mapping[str, str]) -> str:
    """A key that .env has for its own BASE_URL goes to no other server, and gives way to no stray API_KEY."""
    if "BASE_URL" not in written or "BASE_URL" not in exported:
        first, second = (written, exported) if "BASE_URL" in written else (exported, written)
        return first.get("API_KEY") or second.get("API_KEY", "")
    same = written["BASE_URL"].rstrip("/") == exported["BASE_URL"].rstrip("/")
    return exported.get("API_KEY") or (written.get("API_KEY", "") if same else "")


def load_server(workspace: Path) -> Server:
    """There is no default host, and no other program's key is picked up."""
    written, exported = _env_file(workspace), _environment()
    variables = written | exported
    if missing := [name for name in ("BASE_URL", "MODEL") if not variables.get(name)]:
        expected = "BASE_URL, MODEL and, for a hosted model, API_KEY in the environment or the workspace's .env"
        raise InputError(f"no {' or '.join(missing)}", expected)
    key = _key(written, exported)
    try:
        url = urlsplit(variables["BASE_URL"])
        plain = "@" not in url.netloc and not url.query and variables["BASE_URL"].isprintable()
        usable = plain and url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("a BASE_URL that cannot be used", "one like https://host/v1, with no password or query")
    if not (key.isascii() and key.isprintable()):
        raise InputError("an API_KEY with a line break, a curly quote or an accent", "the key alone")
    return Server(variables["BASE_URL"], variables["MODEL"], SecretStr(key))
