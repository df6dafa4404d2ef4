"""The report of `throng study`, on a screen, on a phone and on paper."""

import base64
import csv
import io
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote

from chromium import Browser, Page, skip_without_chromium

NAME = "=<img src=x>shut"
SCENE = """
version: 1
duration: 60
place: {walkable: [0, 0, 20, 8]}
areas: {west: [0, 0, 1, 8], east: [19, 0, 20, 8]}
crowds: [{at: [[5, 2], [5, 4], [5, 6]], speed: 1, route: [{any: [west, east]}]}]
"""
# For each variant, the x of everybody who is drawn, in metres.
PLACES = """[...document.querySelectorAll(".people")].map(group =>
    [...group.innerHTML.matchAll(/M([\\d.]+) /g)].map(match => match[1] * 0.05))"""


class ReportTest(unittest.TestCase):
    url: str
    page: Page

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (folder / "hall.yaml").write_text(SCENE)
        command = [os.environ["THRONG_PROGRAM"], "study", "hall.yaml", "--seeds", "3"]
        command += ["--variant", f"{NAME}: shut=west", "--report", "hall.html"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        cls.url = (folder / "hall.html").as_uri()
        cls.page = cls.enterClassContext(Browser()).open(cls.url, 1000, 700)

    def tearDown(self) -> None:
        self.assertEqual(self.page.errors(), [])

    def test_the_slider_moves_the_people(self) -> None:
        page = self.page
        page.drag(page.point("#time", 0.1), page.point("#time", 0.5))
        time = float(page.text("#moment"))
        self.assertAlmostEqual(time, 7.25, delta=1)
        planned, shut = page.value(PLACES)
        self.assertEqual(planned, [])
        self.assertEqual(len(shut), 3)
        for x in shut:
            self.assertAlmostEqual(x, 5 + time, delta=0.4)

        page.value("document.querySelector('#pace').value = 20")
        page.click("#play")
        page.until("time.value === time.max && play.textContent === 'Play'")
        self.assertEqual(page.value(PLACES), [[], []])

    def test_a_name_is_text_on_the_page_and_in_its_tables(self) -> None:
        self.assertEqual(self.page.text(".card.v1 .heading"), NAME)
        self.assertEqual(self.page.value("document.images.length"), 0)
        link = self.page.value("document.querySelector('#table-times .csv').href")
        text = unquote(link.split(",", 1)[1], encoding="utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text)))
        self.assertEqual([row["Variant"] for row in rows], ["As planned", "'" + NAME])
        self.assertAlmostEqual(float(rows[1]["Mean"]), 14.2, delta=0.4)

    def test_the_plan_has_axes_in_its_own_metres(self) -> None:
        floor, tick = self.page.value(
            """[document.querySelector("#place .floor"),
                [...document.querySelectorAll(".axes text")].find(t => t.textContent === "10")]
               .map(node => node.getBoundingClientRect()).map(box => box.x + box.width / 2)"""
        )
        self.assertAlmostEqual(tick, floor, delta=2)

    def test_it_fits_a_phone(self) -> None:
        self.addCleanup(self.page.resize, 1000, 700)
        self.page.resize(360, 700, phone=True)
        self.assertEqual(self.page.value("document.documentElement.scrollWidth"), 360)

    def test_without_scripts_it_has_a_still_and_prints(self) -> None:
        page = self.page
        self.addCleanup(page.go, self.url)
        self.addCleanup(page.send, "Emulation.setScriptExecutionDisabled", value=False)
        page.send("Emulation.setScriptExecutionDisabled", value=True)
        page.go(self.url)
        page.until("document.querySelector('.controls')?.hidden")
        self.assertEqual([len(people) for people in page.value(PLACES)], [3, 3])
        pdf = base64.b64decode(page.send("Page.printToPDF")["data"])
        self.assertIn(len(re.findall(rb"/Type /Page\b", pdf)), range(4, 9))


if __name__ == "__main__":
    skip_without_chromium()
    unittest.main()
