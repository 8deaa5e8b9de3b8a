"""Reading users' text files, writing whole files, and finding what ships in the wheel."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from charset_normalizer import from_bytes

from kit.base.errors import InputError

MAX_TEXT_BYTES = 32 * 2**20
_RARITY = {"utf_8": 0, "utf_32": 0, "utf_16": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}


def shipped(name: str) -> Path:
    """A file of the project, by its path from the repository's root: the wheel's copy, or else the checkout's."""
    package = Path(str(files("kit")))
    return (package / "_shipped" if (package / "_shipped").is_dir() else package.parent) / name


def encoding_of(data: bytes, path: Path) -> str:
    """The encoding of some of a file's bytes. Where several fit, the usual one wins, however odd its text looks."""
    fitting = from_bytes(data, cp_isolation=list(_RARITY), threshold=10, preemptive_behaviour=False)
    texts = [match for match in fitting if "\0" not in str(match) and ("\n" in str(match) or b"\n" not in data)]
    if not texts:
        raise InputError("bytes that are not text", "UTF-8, UTF-16 or Windows-1252 text", str(path))
    return min(texts, key=lambda match: _RARITY[match.encoding]).encoding.replace("utf_8", "utf_8_sig")


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file however it was saved (UTF-8, UTF-16 or Windows-1252), with plain line ends."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be opened ({error.strerror})", "a readable file", str(path)) from None
    if len(data) > limit:
        raise InputError(f"more than {limit // 2**20} MB", "a smaller file", str(path))
    return data.decode(encoding_of(data, path)).replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` only once it is written whole."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be swapped
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.stem}.{os.getpid()}.part{path.suffix}")
    try:
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    except OSError as error:
        if error.filename not in (None, str(scratch), scratch):
            raise
        held = "; it may be open in another program" if isinstance(error, PermissionError) and path.exists() else ""
        raise OSError(error.errno, f"{error.strerror or error}{held}", str(path)) from None
    finally:
        scratch.unlink(missing_ok=True)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def own_or_shipped(name: str, workspace: Path) -> Path:
    """The workspace's copy of one of the project's files, where it has one."""
    return workspace / name if (workspace / name).exists() else shipped(name)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())
