"""A designer at the rule editor, by mouse, keys and touch. Each step goes on from the last."""

import json
import tempfile
from pathlib import Path

from chromium import Browser, Page, skip_without_chromium
from server import Server

SCENE = """
place: {walkable: [-3, 23, 3, 27]}
duration: 3600
spectators: {set: {mood: 50}}
crowds: [{at: [[-1, 25], [0, 25], [1, 25]], supports: home}]
"""
MARKUP = "<img src=x>"
RULES = """<!-- A remark. -->
<FuzzyControl><KnowledgeBase>
  <FuzzyVariable Name="Mood" Range="0,100">
    <FuzzySet Name="&lt;img src=x&gt;" Gaussian="20,10"/>
    <FuzzySet Name="Keen" Coordinates="0,0,40,1"/>
  </FuzzyVariable>
  <FuzzyVariable Name="Goal" Range="-1,1"><FuzzySet Name="Ours" Ramp="0,1"/></FuzzyVariable>
  <FuzzyVariable Name="Cheer" Range="-50,150">
    <FuzzySet Name="No" Triangle="-50,0,50"/><FuzzySet Name="Yes" Triangle="50,100,150"/>
  </FuzzyVariable>
</KnowledgeBase><RuleBase><RuleBlock>
  <Rule>if Mood is Keen then Cheer is No</Rule>
</RuleBlock></RuleBase></FuzzyControl>
"""


def node(selector: str) -> str:
    return f"document.querySelector({json.dumps(selector)})"


def labelled(label: str) -> str:
    return f'[aria-label="{label}"]'


def wait_for_text(page: Page, selector: str, part: str) -> None:
    page.until(f"{node(selector)}?.textContent.includes({json.dumps(part)})")


def wait_for_value(page: Page, label: str, value: str) -> None:
    page.until(f"{node(labelled(label))}?.value === {json.dumps(value)}")


def choose(page: Page, selector: str, text: str) -> None:
    """The browser draws a menu outside the page, where a test's mouse cannot reach."""
    page.value(
        f"""(menu => {{
            menu.selectedIndex = [...menu.options].findIndex(o => o.text === {json.dumps(text)});
            menu.dispatchEvent(new Event("change"));
        }})({node(selector)})"""
    )


def fill(page: Page, label: str, text: str) -> None:
    page.click(labelled(label))
    page.value("document.activeElement.select()")
    page.send("Input.dispatchKeyEvent", type="keyDown", key=text[0], text=text[0])
    if text[1:]:
        page.type(text[1:])
    page.send("Input.dispatchKeyEvent", type="keyDown", key="Enter", text="\r")


def open_editor(browser: Browser, server: Server, phone: bool = False) -> Page:
    page = browser.open(server.url + "rules", *((390, 844) if phone else (1200, 700)), phone=phone)
    page.until(node(".rule"))
    return page


def a_new_conclusion_moves_the_crowd_and_is_saved(page: Page, file: Path) -> None:
    page.click(".events button")  # A goal, which also starts the clock.
    page.until("import('/api.js').then(({run}) => run.state.time > 3)")
    assert page.text("[data-action=cheering] b") == "0%"
    surface = page.value(node("#surface canvas") + ".toDataURL()")
    choose(page, f".conclusion {labelled('Set')}", "Yes")
    wait_for_text(page, "[data-name=Cheer] output", "100")
    wait_for_text(page, "[data-action=cheering] b", "100%")
    assert page.value(node("#surface canvas") + ".toDataURL()") != surface
    assert page.text("[data-action=jumping] b") == "0%"
    page.click(labelled("Pause"))
    page.click(labelled("Start again"))  # The edit outlasts that.
    page.until(f"{node('[data-action=seated] b')}.textContent === '100%'")
    page.click(labelled("Play"))
    wait_for_text(page, "[data-action=cheering] b", "100%")
    page.click(labelled("Pause"))

    page.click("#save")
    wait_for_text(page, "#alerts", "without comments")
    assert file.read_text() == RULES
    page.click("#alerts button")
    wait_for_text(page, "#status", "Saved")
    assert "if Mood is Keen then Cheer is Yes" in file.read_text()


def a_bad_edit_is_shown_in_place_and_undone(page: Page) -> None:
    fill(page, "Weight", "3")
    wait_for_text(page, ".rule .note", "weight is 3; expected 0 to 1")
    assert page.value(node("#save") + ".disabled")
    page.click("#undo")
    wait_for_text(page, "#status", "Saved")
    wait_for_value(page, "Weight", "1")
    outline = node(".set.current .line") + ".getAttribute('d')"
    before = page.value(outline)
    fill(page, "Peak", "999")
    wait_for_text(page, "#fields .note", "Peak of Yes cannot be at 999")
    assert page.value(node("[aria-invalid=true]") + ".ariaLabel") == "Peak"
    assert page.value(outline) == before
    assert page.text("#alerts") == ""
    page.click("#fields .note button")
    wait_for_text(page, "#status", "Saved")


def points_move_by_mouse_and_keys(page: Page) -> None:
    page.click("[data-name=Mood] .name")
    wait_for_value(page, "Place of point 2", "40")
    foot, top = page.point(".handle .knob"), page.point(".handle:last-child .knob")
    page.drag(top, (top[0] + 20, top[1]), (2 * top[0] - foot[0], top[1]))
    wait_for_value(page, "Place of point 2", "80")
    wait_for_text(page, ".rule .strength", "0.63")  # Mood is tried at 50.
    page.press("ArrowLeft")
    wait_for_value(page, "Place of point 2", "79")
    for _ in range(2):  # The whole drag is one step.
        page.click("#undo")
    wait_for_value(page, "Place of point 2", "40")
    page.click("#redo")
    wait_for_value(page, "Place of point 2", "80")


def a_typed_rule_keeps_its_names_as_text(page: Page) -> None:
    page.click(labelled("Type this rule"))
    fill(page, "The rule as text", "if Mood is Kean then Cheer is Yes")
    wait_for_text(page, ".typed .note", "Keen")
    sentence = f'if Mood is "{MARKUP}" and Goal is Ours then Cheer is Yes'
    fill(page, "The rule as text", sentence)
    wait_for_text(page, ".condition .tint span", MARKUP)
    assert page.value("document.images.length") == 1  # The logo.
    page.click("[data-name=Cheer] .name")
    wait_for_text(page, ".note.gap", "no rule fires")


def a_rule_that_fires_goes_first_once_inputs_are_tried(page: Page) -> None:
    fill(page, "Value of Goal", "0")
    page.click("#table header .add")
    page.until(node(".rule:nth-child(2).fires"))
    fill(page, "Value of Mood", "30")
    page.until(node(".rule:first-child.fires + .rule:not(.fires)"))
    page.click("#undo")


def a_second_editor_on_a_phone_is_noticed(page: Page, phone: Page) -> None:
    peak = phone.point(".handle:nth-child(2) .knob")
    end = phone.point(".handle:nth-child(3) .knob")
    phone.touch([peak], [(peak[0] + 12, peak[1])], [((peak[0] + end[0]) / 2, peak[1])])
    wait_for_text(page, "#notice", "Another editor")
    wait_for_value(phone, "Peak", "125")
    assert phone.value("document.documentElement.scrollWidth") == 390
    assert phone.value(node(".events button") + ".offsetHeight") > 0  # Beside the sets.
    wait_for_value(page, "Peak", "125")


def a_change_on_disk_can_be_loaded(page: Page, file: Path) -> None:
    file.write_text(RULES)
    page.click("#save")
    wait_for_text(page, "#alerts", "Saving replaces that change")
    page.click("#alerts button:nth-of-type(2)")
    wait_for_value(page, "Peak", "100")
    assert file.read_text() == RULES


def main() -> None:
    skip_without_chromium()
    with tempfile.TemporaryDirectory() as folder:
        scene, file = Path(folder, "scene.yaml"), Path(folder, "mine.sbml")
        scene.write_text(SCENE)
        file.write_text(RULES)
        options = ["--rules", str(file), "--paused", "--quality", "fast"]
        with Server(scene, *options) as server, Browser() as browser:
            page = open_editor(browser, server)
            page.value("import('/api.js').then(({run}) => run.control({do: 'speed', speed: 16}))")
            a_new_conclusion_moves_the_crowd_and_is_saved(page, file)
            a_bad_edit_is_shown_in_place_and_undone(page)
            points_move_by_mouse_and_keys(page)
            a_typed_rule_keeps_its_names_as_text(page)
            a_rule_that_fires_goes_first_once_inputs_are_tried(page)
            phone = open_editor(browser, server, phone=True)
            a_second_editor_on_a_phone_is_noticed(page, phone)
            a_change_on_disk_can_be_loaded(page, file)
            assert page.errors() + phone.errors() == []
        assert sorted(path.name for path in Path(folder).iterdir()) == ["mine.sbml", "scene.yaml"]


if __name__ == "__main__":
    main()
