"""throng-mpi under mpirun, beside throng. THRONG_PROGRAM names the latter."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("THRONG_PROGRAM", str(ROOT / "build" / "throng"))
# Open MPI's; others ignore them. The ranks share memory, and so open no port to the network.
ENVIRONMENT = {
    **os.environ,
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "^tcp,ofi,openib,uct",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_orte_execute_quiet": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "THRONG_TOKEN": "",
}
CORNER = str(ROOT / "examples" / "corner.yaml")
SMALL = ("--set", "crowds.0.count=300", "--set", "crowds.0.start=[0, 0, 14, 14]")
HALL = """
version: 1
duration: 1000
place: {walkable: [0, 0, 10, 4]}
camera: {from: [5, -6, 6], to: [5, 2, 0]}
barriers: {door: {area: [7.9, 0, 8.1, 4]}}
crowds:
  - {at: [[1, 1], [3, 2], [5, 2], [7, 1]], route: [[9, 0, 10, 4]]}
  - {at: [[1, 3.5], [6, 3.5]], supports: home}
"""


def command(ranks: int, *arguments: str) -> list[str]:
    """For 0 ranks, the plain program."""
    start = ["mpirun", "-n", str(ranks), f"{PROGRAM}-mpi"] if ranks else [PROGRAM]
    return [*start, *arguments]


class RanksTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, ranks: int, *arguments: str) -> "subprocess.Popen[str]":
        process = subprocess.Popen(
            command(ranks, *arguments),
            cwd=self.folder,
            env=ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.terminate)
        return process

    def run_scene(self, ranks: int, *arguments: str) -> dict[str, Any]:
        """Gives the summary, less its timings."""
        process = self.start(ranks, "run", *arguments, "--threads", "1", "--summary", "-")
        out, err = process.communicate(timeout=200)
        self.assertEqual(process.returncode, 0, err)
        timings = ("step_seconds", "machine_seconds", "render_seconds")
        return {key: value for key, value in json.loads(out).items() if key not in timings}

    def assert_same_files(self, counts: tuple[int, ...], *arguments: str) -> None:
        names = [self.folder / word for word in arguments if word.startswith("out.")]
        whole = self.run_scene(0, *arguments), [name.read_bytes() for name in names]
        for ranks in counts:
            for name in names:
                name.unlink()
            summary = self.run_scene(ranks, *arguments, "--rank-report", "ranks.json")
            self.assertTrue((summary, [name.read_bytes() for name in names]) == whole, ranks)
            report = json.loads((self.folder / "ranks.json").read_text())
            self.assertEqual(len(report["ranks"]), ranks)
            self.assertEqual(len(report["rebalancings"]) > 0, ranks > 1)
            for note in report["rebalancings"]:
                self.assertLessEqual(note["load_after"], 1.2)

    def test_a_crowd_from_one_corner_gives_the_same_files(self) -> None:
        tracks = ("--trajectories", "out.csv", "--sample", "0.25")
        self.assert_same_files((1, 4), CORNER, *SMALL, "--set", "duration=10", *tracks)

    def test_measurements_and_a_database_are_the_same(self) -> None:
        gauges = "measure={maps: true, lines: {a: [14, 0, 0, 14]}, areas: {b: [4, 4, 12, 12]}}"
        files = ("--trajectories", "out.sqlite", "--measurements", "out.json")
        self.assert_same_files((3,), CORNER, *SMALL, "--set", "duration=6", "--set", gauges, *files)

    def test_an_evacuation_gives_the_same_states_poses_and_picture(self) -> None:
        scene = (str(ROOT / "examples" / "alarm.yaml"), "--set", "duration=14")
        picture = ("--image", "out.png", "--size", "240x136", "--quality", "fast")
        files = ("--states", "out.states.csv", "--poses", "out.poses.csv", "--fps", "0.5")
        self.assert_same_files((3,), *scene, *picture, *files, "--trajectories", "out.csv")

    def test_a_killed_rank_leaves_a_snapshot_that_resumes_on_other_ranks(self) -> None:
        scene, snapshot = (CORNER, *SMALL), self.folder / "saved"
        saving = ("--set", "duration=1e6", "--save", "saved", "--save-every", "0.5")
        launcher = self.start(3, "run", *scene, *saving)
        while not snapshot.exists():
            self.assertIsNone(launcher.poll())
            time.sleep(0.01)
        children = Path(f"/proc/{launcher.pid}/task").glob("*/children")
        os.kill(max(int(n) for f in children for n in f.read_text().split()), signal.SIGKILL)
        self.assertNotEqual(launcher.wait(timeout=60), 0)
        facts = json.loads(self.start(0, "check", "saved", "--json").communicate()[0])
        longer = ("--set", f"duration={facts['simulated_seconds'] + 5}")
        resumed = self.run_scene(2, *scene, *longer, "--resume", "saved")
        self.assertEqual(resumed, self.run_scene(0, *scene, *longer))

    def test_an_error_on_one_rank_or_all_is_told_once(self) -> None:
        for arguments, status, part in (
            (("--set", "crowds.0.cuont=3"), 2, "cuont"),
            (("--trajectories", "absent/out.csv"), 2, "absent/out.csv"),
            (("--labels", "truth"), 2, "--labels cannot be shared"),
            (("--report", "run.html"), 2, "--report cannot be shared"),
        ):
            process = self.start(3, "run", CORNER, *SMALL, *arguments)
            out, err = process.communicate(timeout=60)
            self.assertEqual((process.returncode, out, err.count("\n")), (status, "", 1), err)
            self.assertIn(part, err)
        self.assertEqual(list(self.folder.iterdir()), [])

    def watch(self, ranks: int) -> list[Any]:
        """What a viewer is told as they use every kind of request."""
        server = self.start(
            ranks, "serve", "hall.yaml", "--port", "0", "--paused", "--quality=fast"
        )
        assert server.stdout
        url = server.stdout.readline().split()[-1]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(route: str, **body: object) -> Any:  # noqa: ANN401 (it is JSON)
            headers = {"Content-Type": "application/json", "Throng-Viewer": "me"}
            request = urllib.request.Request(url + route, json.dumps(body).encode(), headers)
            with opener.open(request, timeout=60) as reply:
                about = reply.headers["Throng-About"]
                return (json.loads(about), reply.read()) if about else json.load(reply)

        size = {"width": 240, "height": 136}
        about, picture = ask("picture", **size, sharp=True)
        told = [picture]
        for serial in (1, 4):
            pin = ask("picture", **size, sharp=True, person=serial)[0]["person"]["pin"]
            at = [pin[0], pin[1] + 0.09]
            picked = ask("pick", **size, camera=about["view"], time=0, at=at)
            self.assertEqual(picked, {"person": serial})
        with self.assertRaises(urllib.error.HTTPError):
            ask("control", do="match", event="eclipse", team="home")
        ask("control", do="restart")
        ask("control", do="close", barrier="door")
        ask("control", do="match", event="goal", team="home")
        for step in range(40):
            if step == 20:
                ask("control", do="open", barrier="door")
            state = ask("control", do="step")
        self.assertGreater(state["counts"]["left"], 0)
        follow = {"kind": "follow", "person": 1}
        about, picture = ask("picture", **size, sharp=True, camera=follow, person=6)
        server.terminate()
        return [*told, state["counts"], state["match"], about["person"], picture]

    def test_viewers_of_two_ranks_are_told_the_same(self) -> None:
        (self.folder / "hall.yaml").write_text(HALL)
        self.assertEqual(self.watch(2), self.watch(0))


if __name__ == "__main__":
    if not shutil.which("mpirun") or not Path(f"{PROGRAM}-mpi").exists():
        print("SKIPPED: there is no mpirun, or throng-mpi was not built")
        sys.exit()
    unittest.main()
