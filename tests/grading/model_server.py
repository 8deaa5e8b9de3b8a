"""A local HTTP server that plays an OpenAI-compatible provider, for the real client to talk to."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from kit.rules.findings import SIX_FIELDS

ROOT = Path(__file__).parents[2]
KEY = {row["file"]: row for row in map(json.loads, (ROOT / "corpus/key.jsonl").read_text().splitlines())}
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100, "prompt_tokens_details": {"cached_tokens": 400}}
HANG = "hang"


def right_reply(file, **changes):
    return json.dumps({name: KEY[file][name] for name in SIX_FIELDS} | {"why": "As logged.", "confidence": 1} | changes)


def completion(text, finish="stop", usage=USAGE):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return 200, {"model": "served-1", "choices": [choice], "usage": usage}, {}


def error(status, message="no", **headers):
    return status, {"error": {"message": message}}, {name.replace("_", "-"): value for name, value in headers.items()}


def file_in(body):
    found = re.search(r"^FILE +(\S+)", body["messages"][-1]["content"], re.MULTILINE)
    return found and found[1]


class ModelServer(ThreadingHTTPServer):
    """`script` has the first responses, in order. After those, `respond` is given each request's body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.bodies, self.headers = [], [], []
        self.respond = lambda body: completion(right_reply(file_in(body)))
        self.hanging, self.released = threading.Event(), threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def files(self):
        return [file_in(body) for body in self.bodies]

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.bodies.append(body)
        server.headers.append(self.headers)
        response = (server.script.pop(0) if server.script else None) or server.respond(body)
        if response == HANG:
            server.hanging.set()
            server.released.wait(60)
            return
        status, payload, headers = response
        data = json.dumps(payload).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
