"""Starts `throng serve` on a free port of loopback. THRONG_PROGRAM names the program."""

import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("THRONG_PROGRAM", str(ROOT / "build" / "throng"))


class Server:
    def __init__(self, scene: Path, *options: str) -> None:
        self.process = subprocess.Popen(
            [PROGRAM, "serve", str(scene), "--port", "0", *options],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "THRONG_TOKEN": ""},
        )
        self._url = ""

    @property
    def url(self) -> str:
        """Ends with a slash. It waits for the server to be ready."""
        if not self._url:
            assert self.process.stdout
            line = self.process.stdout.readline()
            assert line.startswith("Serving at "), "the server did not start"
            self._url = line.split()[-1]
        return self._url

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self.process.returncode is not None:
            return
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()
        assert self.process.returncode == 0, f"the server ended with {self.process.returncode}"
