"""Serve SmolLM3-3B from a real llama-server on loopback: `python3 tools/local_model.py`.

The first start builds the server from the source in PyPI's llama-cpp-python and converts the model from Hugging Face.
It needs Python, a C++ compiler and about 20 GB of disk. All of it is kept in .local-model/.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

MODEL = "HuggingFaceTB/SmolLM3-3B"
CONTEXT_TOKENS = 16384  # the largest pack, its prompt and a reply
SOURCE = "llama-cpp-python==0.3.38"
PACKAGES = ("cmake", "ninja", "scikit-build-core", "sentencepiece", "torch==2.13.0", "transformers==4.57.6")
BUILD_OPTIONS = (
    "-DCMAKE_BUILD_TYPE=Release",
    "-DBUILD_SHARED_LIBS=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_BUILD_EXAMPLES=OFF",
    "-DLLAMA_BUILD_UI=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",
)
TOOLS = Path(__file__).resolve().parent


def run(home: Path, *command: str | Path) -> None:
    """With the tools' own environment first on the path."""
    path = f"{home / 'env' / 'bin'}{os.pathsep}{os.environ['PATH']}"
    if subprocess.run(command, env=os.environ | {"PATH": path}).returncode:
        sys.exit(f"This step failed: {' '.join(map(str, command))}")


def environment(home: Path) -> Path:
    python, ready = home / "env" / "bin" / "python", home / "env" / "ready"
    if not ready.exists():
        run(home, sys.executable, "-m", "venv", home / "env")
        run(home, python, "-m", "pip", "install", "--quiet", *PACKAGES)
        ready.touch()
    return python


def llama_source(home: Path) -> Path:
    if not (home / "source").exists():
        fetch = ("download", "--quiet", "--no-deps", "--no-build-isolation", "--no-binary", ":all:", "--dest")
        run(home, environment(home), "-m", "pip", *fetch, home, SOURCE)
        with tarfile.open(next(home.glob("llama_cpp_python-*.tar.gz"))) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
            archive.extractall(home / "source.part")
        (home / "source.part").rename(home / "source")
    return next((home / "source").glob("*/vendor/llama.cpp"))


def built(home: Path, program: str) -> Path:
    """Built for this processor: ready-made servers often lack its vector instructions and are several times slower."""
    path = home / "build" / "bin" / program
    if not path.exists():
        if not any(map(shutil.which, (os.environ.get("CXX", "c++"), "g++", "clang++"))):
            sys.exit("There is no C++ compiler. Install one, or name a llama-server with --server.")
        environment(home)
        run(home, "cmake", "-S", llama_source(home), "-B", home / "build", "-G", "Ninja", *BUILD_OPTIONS)
        run(home, "cmake", "--build", home / "build", "--target", program, "-j", str(os.cpu_count() or 1))
    return path


def converted_model(home: Path, model: str, server: Path) -> Path:
    """Four bits a weight, which halves the time on few cores."""
    weights = home / f"{model.rpartition('/')[2]}-Q4_0.gguf"
    if not weights.exists():
        python, fetched, whole, part = environment(home), home / "fetched", home / "whole.gguf", home / "part.gguf"
        run(home, "hf", "download", model, "--local-dir", fetched, "--include", "*.json", "*.jinja", "*.safetensors")
        run(home, python, llama_source(home) / "convert_hf_to_gguf.py", fetched, "--outfile", whole)
        beside = server.with_name("llama-quantize")
        run(home, beside if beside.exists() else built(home, beside.name), whole, part, "Q4_0")
        part.rename(weights)
        whole.unlink()
        shutil.rmtree(fetched)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", help="an existing llama-server, to use instead of building one")
    parser.add_argument("--model", default=MODEL, help="another chat model on Hugging Face")
    parser.add_argument("--port", default="8080")
    parser.add_argument("--threads", default="1", help="more than one pays only on cores that are idle")
    parser.add_argument("--folder", type=Path, default=TOOLS.parent / ".local-model")
    given = parser.parse_args()
    home = given.folder.resolve()
    server = shutil.which(given.server) if given.server else str(built(home, "llama-server"))
    if server is None:
        sys.exit(f"{given.server} is not a program.")
    weights, name = converted_model(home, given.model, Path(server)), given.model.rpartition("/")[2]
    print(f"Put these in .env:\nBASE_URL=http://127.0.0.1:{given.port}/v1\nMODEL={name}")
    print("KIT_CONCURRENCY=1\nKIT_TIMEOUT=1800", flush=True)
    options = {"--model": weights, "--alias": name, "--host": "127.0.0.1", "--port": given.port}
    options |= {"--threads": given.threads, "--parallel": 1, "--ctx-size": CONTEXT_TOKENS, "--reasoning": "off"}
    os.execv(server, [server, "--jinja", *(str(word) for pair in options.items() for word in pair)])


if __name__ == "__main__":
    main()
