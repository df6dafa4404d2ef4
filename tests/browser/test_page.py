"""The page of `throng serve`, used as a viewer would use it."""

import math
import tempfile
import unittest
from pathlib import Path

from chromium import Browser, Page, skip_without_chromium
from server import Server

TOKEN = "for-this-test-0123456789"
DOOR = "<img src=x>door"
SCENE = f"""
version: 1
duration: 100000
place: {{walkable: [0, 0, 8, 4]}}
camera: {{from: [4, -6, 6], to: [4, 2, 0]}}
barriers: {{"{DOOR}": {{area: [3.9, 0, 4.1, 4]}}}}
crowds:
  - {{at: [[2, 1], [2, 2.5]], route: [[7, 0, 8, 4]]}}
  - {{name: fans, at: [[6, 3.5]], supports: home}}
"""
HELPERS = """import("/watch.js").then(async ({ picture }) => {
    window.picture = picture;
    window.run = (await import("/api.js")).run;
    const canvas = document.querySelector("canvas");
    window.pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    window.reds = () => pixels().filter((red, i, all) => i % 4 === 0 && red > 2.5 * all[i + 1] + 30).length;
    window.reach = (view) => Math.hypot(...view.from.map((v, i) => v - view.to[i]));
    window.keep = () => { window.kept = { about: picture.about, pixels: pixels() }; };
    window.changed = () => pixels().filter((v, i) => Math.abs(v - kept.pixels[i]) > 16).length / kept.pixels.length;
})"""  # noqa: E501
AT_REST = "picture.about?.sharp && picture.about.revision === run.state.revision"


class PageTest(unittest.TestCase):
    """The tests share a server and a page, and each starts the run again."""

    server: Server
    browser: Browser
    page: Page

    @classmethod
    def setUpClass(cls) -> None:
        scene = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "<b>hall.yaml"
        scene.write_text(SCENE)
        server = Server(scene, "--paused", "--quality", "fast", "--token", TOKEN)
        cls.server = cls.enterClassContext(server)
        cls.browser = cls.enterClassContext(Browser())
        cls.page = cls.browser.open(f"{server.url}#token={TOKEN}", 640, 300)
        cls.page.value(HELPERS)

    def setUp(self) -> None:
        self.page.value("run.control({do: 'pause'}).then(() => run.control({do: 'restart'}))")
        self.page.press("Escape")
        self.page.press("c")
        self.page.until(f"{AT_REST} && picture.about.camera.kind === 'scene'")

    def tearDown(self) -> None:
        self.assertEqual(self.page.errors(), [])

    def await_view(self, page: Page, condition: str) -> None:
        """Waits for the view `now` to differ so from `was` at keep(), and for that to show."""
        page.until(f"{AT_REST} && ((was, now) => {condition})(kept.about.view, picture.about.view)")
        self.assertGreater(page.value("changed()"), 0.02)

    def test_names_stay_text_and_the_token_leaves_the_address(self) -> None:
        self.assertEqual(self.page.text("#scene"), "<b>hall.yaml")
        self.assertEqual(self.page.text("#barrier-list .name"), DOOR)
        self.assertEqual(self.page.value("location.href"), self.server.url)

    def test_the_mouse_and_keys_move_the_camera(self) -> None:
        page = self.page
        x, y = page.point("canvas")
        page.value("keep()")
        page.drag((x, y), (x + 30, y), (x + 60, y))
        self.await_view(page, "now.from[0] < was.from[0] - 4 && now.to[0] === was.to[0]")
        page.value("keep()")
        page.wheel((x, y), -200)
        page.drag((x, y), (x + 40, y), button="right")
        page.press("+")
        zoomed = "Math.abs(reach(now) / reach(was) - Math.exp(-0.4) * 0.82) < 0.01"
        self.await_view(page, f"{zoomed} && now.to[0] < was.to[0] - 0.5")

    def test_a_closed_door_appears_and_keeps_people_in_until_it_opens(self) -> None:
        page = self.page
        reds = page.value("reds()")
        page.click("#barrier-list button")
        page.until(f"run.state.barriers[0].state === 'closed' && {AT_REST}")
        self.assertEqual(page.text("#barrier-list .state"), "closed")
        self.assertGreater(page.value("reds()"), reds + 20)
        page.value("run.control({do: 'speed', speed: 64})")
        page.click("#play")
        page.until("run.state.time > 12")
        self.assertEqual((page.text("#present"), page.text("#left")), ("3", "0"))
        page.click("#barrier-list button")
        page.until("run.state.counts.left === 2")
        self.assertEqual((page.text("#present"), page.text("#left")), ("1", "2"))

    def test_a_click_picks_somebody_to_follow(self) -> None:
        page = self.page
        page.drag(page.point("canvas", 0.325, 0.49))
        page.until("picture.about.person")
        self.assertEqual(page.text("#person-name"), "Person 1")
        self.assertIn("2.0, 1.0", page.text("#facts"))
        page.click("#follow")
        page.until("picture.about.camera.kind === 'follow'")
        self.assertLess(math.dist(page.value("picture.about.view.from"), (2, 1, 0)), 5)

    def test_a_goal_lifts_a_supporter(self) -> None:
        page = self.page
        self.assertEqual(page.text("#legend b"), "1")
        page.click("[aria-label='Goal: home']")
        page.until("document.querySelector('.notice').textContent === 'Goal: home'")
        for _ in range(25):
            page.value("run.control({do: 'step'})")
        self.assertEqual(page.text("#legend b"), "0")
        page.value("picture.choose(3)")
        page.until("picture.about.person")
        self.assertRegex(page.text("#facts"), "^Doing(standing|applaud|cheer|jump).*Crowdfans")

    def test_a_phone_gives_the_token_and_pinches_a_camera_of_its_own(self) -> None:
        phone = self.browser.open(self.server.url, 360, 640, phone=True)
        self.addCleanup(phone.close)
        phone.value(HELPERS)
        phone.touch([phone.point("dialog input")])
        phone.type(TOKEN)
        phone.press("Enter")
        phone.until(AT_REST)
        self.assertEqual(phone.value("document.documentElement.scrollWidth"), 360)
        self.assertEqual(phone.value("document.querySelector('canvas').width"), 360)
        self.assertTrue(phone.value("document.querySelector('#history').hidden"))
        goal = "document.querySelector('#events button').getBoundingClientRect().top"
        before = phone.value(goal)
        phone.value("picture.choose(3)")
        phone.until("!document.querySelector('#person').hidden")
        self.assertEqual(phone.value(goal), before)
        phone.value("picture.choose(0)")
        phone.until("document.querySelector('#person').hidden")
        x, y = phone.point("canvas")
        phone.value("keep()")
        phone.touch(*([(x - gap, y), (x + gap, y)] for gap in (40, 60, 80)))
        self.await_view(phone, "Math.abs(reach(now) / reach(was) - 0.5) < 0.01")
        self.assertEqual(self.page.value("picture.about.view.from"), [4, -6, 6])


if __name__ == "__main__":
    skip_without_chromium()
    unittest.main()
