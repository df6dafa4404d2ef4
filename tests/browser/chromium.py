"""Drives headless Chromium through a pipe, with the standard library only.

with Browser() as browser:
    page = browser.open("http://127.0.0.1:8080/")
    page.click("#play")
    page.until("document.body.classList.contains('paused')")
"""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

PATIENCE = 60.0  # Seconds. Only a test that fails waits so long.
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",  # Containers seldom allow it, and only our own pages are opened.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-breakpad",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-startup-window",
]

Point = tuple[float, float]


def skip_without_chromium() -> None:
    if not shutil.which("chromium"):
        print("SKIPPED: chromium is not installed")
        sys.exit(0)


class Browser:
    def __init__(self) -> None:
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self._commands = os.pipe()
        self._replies, replies = os.pipe()

        def take_pipes() -> None:  # Chromium reads descriptor 3 and writes 4.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (commands, replies)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        self._process = subprocess.Popen(
            ["chromium", *FLAGS, f"--user-data-dir={self._profile.name}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            close_fds=False,
            preexec_fn=take_pipes,
        )
        os.close(commands)
        os.close(replies)
        self._unread = b""
        self._sent = 0
        self.events: list[dict[str, Any]] = []

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        os.close(self._commands)  # It ends when its pipe does.
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        os.close(self._replies)
        self._profile.cleanup()

    def _receive(self) -> Any:  # noqa: ANN401
        while b"\0" not in self._unread:
            if not select.select([self._replies], [], [], PATIENCE)[0]:
                raise TimeoutError("Chromium does not answer")
            part = os.read(self._replies, 1 << 20)
            if not part:
                raise EOFError("Chromium has ended")
            self._unread += part
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def send(self, method: str, session: str = "", **params: object) -> dict[str, Any]:
        """One command of the DevTools protocol."""
        self._sent += 1
        command = {"id": self._sent, "method": method, "params": params}
        if session:
            command["sessionId"] = session
        os.write(self._commands, json.dumps(command).encode() + b"\0")
        while (message := self._receive()).get("id") != self._sent:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return dict(message["result"])

    def open(self, url: str, width: int = 1280, height: int = 720, phone: bool = False) -> "Page":
        """Each page has a window of its own, so that none is hidden."""
        target = self.send("Target.createTarget", url="about:blank", newWindow=True)["targetId"]
        session = self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        page = Page(self, target, session)
        page.send("Runtime.enable")
        page.send("Log.enable")
        page.resize(width, height, phone)
        page.go(url)
        return page


class Page:
    def __init__(self, browser: Browser, target: str, session: str) -> None:
        self._browser, self._target, self._session = browser, target, session

    def send(self, method: str, **params: object) -> dict[str, Any]:
        return self._browser.send(method, self._session, **params)

    def close(self) -> None:
        self._browser.send("Target.closeTarget", targetId=self._target)

    def go(self, url: str) -> None:
        self.send("Page.navigate", url=url)
        self.until("location.href !== 'about:blank' && document.readyState === 'complete'")

    def resize(self, width: int, height: int, phone: bool = False, density: float = 1) -> None:
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=density,
            mobile=phone,
        )
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)

    def value(self, script: str) -> Any:  # noqa: ANN401
        """What JavaScript gives, once any promise has settled."""
        reply = self.send(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{script}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def until(self, script: str) -> Any:  # noqa: ANN401
        """Waits for JavaScript to give something true, and returns that."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.value(script)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"never true: {script}; the page reported {self.errors()}")
            time.sleep(0.02)
        return value

    def errors(self) -> list[str]:
        """Uncaught exceptions, failed requests and breaches of the page's policy, so far."""
        found = []
        for event in self._browser.events:
            if event.get("sessionId") != self._session:
                continue
            if event["method"] == "Runtime.exceptionThrown":
                found.append(str(event["params"]["exceptionDetails"]))
            elif event["params"].get("entry", {}).get("level") == "error":
                found.append(event["params"]["entry"]["text"])
        return found

    def text(self, selector: str) -> str:
        return str(self.value(f"document.querySelector({json.dumps(selector)}).textContent"))

    def point(self, selector: str, across: float = 0.5, down: float = 0.5) -> Point:
        """A point of an element, once that shows and has been scrolled to."""
        x, y, width, height = self.until(
            f"""(node => {{
                node?.scrollIntoView({{block: "nearest"}});
                const box = node?.getBoundingClientRect();
                return box && box.width + box.height > 0 && [box.x, box.y, box.width, box.height];
            }})(document.querySelector({json.dumps(selector)}))"""
        )
        return x + across * width, y + down * height

    def mouse(self, kind: str, at: Point, **more: object) -> None:
        self.send("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], **more)

    def drag(self, *path: Point, button: str = "left") -> None:
        self.mouse("mousePressed", path[0], button=button, clickCount=1)
        for at in path[1:]:
            self.mouse("mouseMoved", at, button=button)
        self.mouse("mouseReleased", path[-1], button=button, clickCount=1)

    def click(self, selector: str) -> None:
        self.drag(self.point(selector))

    def wheel(self, at: Point, pixels: float) -> None:
        self.mouse("mouseWheel", at, deltaX=0, deltaY=pixels)

    def touch(self, *moments: list[Point]) -> None:
        """Puts fingers down at the first list of points, moves them through the rest, and lifts."""
        for i, fingers in enumerate([*moments, []]):
            self.send(
                "Input.dispatchTouchEvent",
                type="touchEnd" if not fingers else "touchMove" if i else "touchStart",
                touchPoints=[{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(fingers)],
            )

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key)

    def type(self, text: str) -> None:
        self.send("Input.insertText", text=text)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
