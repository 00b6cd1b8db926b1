"""Picks --min-confidence, by serving a model with llama.cpp and having reviewfix score it."""

import json
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .jsonl import InputError

SERVER = "llama-server"
SECONDS_TO_LOAD = 600
SLOTS = 4


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def serve(model: Path, context: int) -> Iterator[str]:
    """Yields the server's address. Its log is beside the model."""
    port, log = free_port(), model.with_suffix(".log")
    url = f"http://127.0.0.1:{port}"
    command = [SERVER, "--model", str(model), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--parallel", str(SLOTS), "--ctx-size", str(SLOTS * context)]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + SECONDS_TO_LOAD
            while server.poll() is None and time.monotonic() < deadline:
                with suppress(OSError), direct.open(url + "/health"):
                    break
                time.sleep(0.1)
            else:
                raise InputError(f"{SERVER} did not start: see {log}")
            yield url
        finally:
            server.kill()


def score(model: Path, context: int, reviewfix: str, records: Path, flags: Sequence[str]) -> dict[str, Any]:
    """Returns the report of `reviewfix eval`. The answers stay beside the model."""
    answers = model.with_name("development.jsonl")
    answers.unlink(missing_ok=True)
    with serve(model, context) as url:
        command = [reviewfix, "eval", str(records), "--engine", "model", "--model-url", url + "/v1", *flags]
        command += ["--model-timeout", "30m", "--answers", str(answers), "--format", "json"]
        run = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if run.returncode:
        raise InputError(f"reviewfix could not score {records}")
    report: dict[str, Any] = json.loads(run.stdout)
    return report


def advice(report: dict[str, Any], flags: Sequence[str]) -> str:
    lines = [f"Exact on the development records: {report['strict']['1']} of {report['count']}"]
    if best := report.get("recommended"):
        answered, exact = best["answered"]["value"], best["answers_exact"]["value"]
        lines.append(f"Above the threshold it answers {answered:.1%} of them, and {exact:.1%} of those exactly")
        flags = [*flags, "--min-confidence", str(best["min_confidence"])]
    else:
        lines.append("No threshold leaves ten answers of which half are exact: do not let this model post")
    return "\n".join([*lines, f"Ask it with: {' '.join(flags)}"])
