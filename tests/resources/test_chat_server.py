"""The chat teacher against a real model, behind `transformers serve`."""

import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from relgraph.errors import RelgraphError
from relgraph.resources.chat import ChatModel

pytestmark = [pytest.mark.slow, pytest.mark.models]

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


@pytest.fixture
def server(monkeypatch):
    for name in ("fastapi", "uvicorn"):
        pytest.importorskip(name, reason="install transformers[serving]")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = Path(sys.executable).with_name("transformers")
    options = ["--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    with subprocess.Popen([program, "serve", *options]) as process:
        try:
            while process.poll() is None and not is_listening(port):
                time.sleep(0.5)
            monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
            monkeypatch.delenv("OPENAI_API_KEY", raising=False)
            yield
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_a_model_too_small_for_the_trivial_cases_is_refused(server):
    claim = "Ann Lee is married to Bo Park."
    pairs = [("Ann Lee wed Bo Park in June.", claim), ("Ann Lee met Bo Park at work.", claim)]
    with pytest.raises(RelgraphError, match="more capable"):
        ChatModel(MODEL).probabilities(pairs)
