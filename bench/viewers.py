#!/usr/bin/env python3
"""Measures `throng serve` with many viewers on loopback, one of whom has stopped reading.

It prints a row for each period: the server's memory, how soon it answers, how many pictures the
viewers get, and how fast the scene runs. Linux only.
"""

import argparse
import contextlib
import http.client
import json
import signal
import socket
import statistics
import subprocess
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SIZES = [(960, 720), (1120, 800), (780, 736), (640, 360)]
STALLED_REQUESTS = 500  # Far more pictures than the kernel's buffers hold.


@dataclass
class Period:
    """Seconds that each request took."""

    states: list[float] = field(default_factory=list)
    files: list[float] = field(default_factory=list)
    shared: list[float] = field(default_factory=list)
    own: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)


class Audience:
    def __init__(self, port: int, own: int) -> None:
        self.port, self.own = port, own
        self.period = Period()
        self.scene_time = 0.0
        self.done = threading.Event()

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def watch(self, number: int) -> None:
        """As the page does. The first few take the camera over, and viewer 1 keeps turning it."""
        link = self.connect()
        headers = {"Content-Type": "application/json", "Throng-Viewer": str(number)}
        width, height = SIZES[number % len(SIZES)]
        body: dict[str, object] = {"width": width, "height": height}
        while not self.done.is_set():
            start = time.monotonic()
            link.request("POST", "/picture", json.dumps(body), headers)
            reply = link.getresponse()
            assert reply.read().startswith(b"\xff\xd8"), reply.status
            took = time.monotonic() - start
            period = self.period
            others = period.own if number <= self.own else period.shared
            (period.moves if number == 1 else others).append(took)
            view = json.loads(reply.headers["Throng-About"])["view"]
            body.pop("moves", None)
            if number == 1 or (number <= self.own and "camera" not in body):
                body |= {"camera": view, "moves": [{"orbit": [0.02 * number, 0]}]}
            time.sleep(max(1 / 30 - took, 0))

    def poll(self, number: int) -> None:
        link = self.connect()
        while not self.done.wait(0.25):
            start = time.monotonic()
            link.request("GET", "/state", headers={"Throng-Viewer": str(number)})
            self.scene_time = json.load(link.getresponse())["time"]
            self.period.states.append(time.monotonic() - start)

    def load_pages(self) -> None:
        while not self.done.wait(0.25):
            start = time.monotonic()
            with contextlib.closing(self.connect()) as link:
                link.request("GET", "/")
                link.getresponse().read()
            self.period.files.append(time.monotonic() - start)

    def stall(self) -> socket.socket:
        """Asks for picture after picture, and reads none."""
        link = socket.socket()
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1460)
        link.connect(("127.0.0.1", self.port))
        request = (
            b"POST /picture HTTP/1.1\r\nHost: 127.0.0.1\r\nThrong-Viewer: stalled\r\n"
            b"Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{}"
        )
        link.send(request * STALLED_REQUESTS, socket.MSG_DONTWAIT)
        return link


def megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def spread(seconds: list[float]) -> str:
    if not seconds:
        return "none"
    return f"{1000 * statistics.median(seconds):.0f} / {1000 * max(seconds):.0f}"


def report(audience: Audience, process: int, periods: int, seconds: float) -> None:
    print("| Seconds | MB | Page | State | Moving | Own camera | Scene's | Pictures/s | Speed |")
    print("|---" * 9 + "|")
    for number in range(1, periods + 1):
        start = audience.scene_time
        time.sleep(seconds)
        past, audience.period = audience.period, Period()
        waits = " | ".join(
            map(spread, (past.files, past.states, past.moves, past.own, past.shared))
        )
        rate = len(past.moves + past.own + past.shared) / seconds
        speed = (audience.scene_time - start) / seconds
        memory = megabytes(process)
        print(f"| {number * seconds:g} | {memory:.0f} | {waits} | {rate:.1f} | {speed:.2f} |")
    print("\nWaits are in milliseconds: median / longest.")


def measure(port: int, process: int, options: argparse.Namespace) -> None:
    audience = Audience(port, options.own)
    threads = [threading.Thread(target=audience.load_pages)]
    for number in range(1, options.viewers):
        for job in (audience.watch, audience.poll):
            threads.append(threading.Thread(target=job, args=(number,)))
    with audience.stall():
        try:
            for thread in threads:
                thread.start()
            report(audience, process, options.periods, options.seconds)
            assert all(thread.is_alive() for thread in threads), "a viewer failed"
        finally:
            audience.done.set()
            for thread in threads:
                thread.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to the server.")
    parser.add_argument("--scene", default=str(ROOT / "examples" / "city.yaml"))
    parser.add_argument("--program", default=str(ROOT / "build" / "throng"))
    parser.add_argument("--viewers", type=int, default=20, help="with the stalled one")
    parser.add_argument("--own", type=int, default=4, help="viewers with a camera of their own")
    parser.add_argument("--periods", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=20, help="of each period")
    options, rest = parser.parse_known_args()
    # The long timeout keeps the stalled viewer from being dropped.
    command = [options.program, "serve", options.scene, "--port", "0", "--timeout", "3600"]
    command += ["--viewers", str(options.viewers), "--set", "duration=3600", *rest]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            line = server.stdout.readline()
            if not line:
                raise SystemExit("the server did not start")
            measure(int(line.split(":")[-1].strip("/\n")), server.pid, options)
        finally:
            server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
