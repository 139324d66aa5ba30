"""Lesson 01 as a learner meets it: `course open`, Run All, then the mouse and the keys."""

import json
import re
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from helpers import lessons
from tests.browser import driving

LESSON = lessons.find_lesson("01").name


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def address(folder):
    with driving.jupyterlab(folder) as address:
        yield address


@pytest.fixture(scope="module")
def page(browser, address):
    page = browser.new_page(viewport={"width": 1400, "height": 900}, device_scale_factor=2)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    driving.open_notebook(page, address, LESSON)
    driving.run_all(page)
    yield page
    assert [url for url in requests if re.match(r"https?://(?!127\.0\.0\.1)", url)] == []


@pytest.fixture
def stepper(page):
    stepper = driving.explorer_in(page, "explore.kmeans_steps(")
    stepper.locator(".explorer-pictures").press("Home")
    expect(caption(stepper)).to_contain_text("Start")
    return stepper


def caption(explorer):
    return explorer.locator(".explorer-caption")


def test_the_server_is_on_loopback_and_wants_its_token(address):
    assert address.startswith("http://127.0.0.1:")
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(address.partition("/lab")[0] + "/api/contents")


def test_run_all_gives_live_explorers_and_no_error(page):
    driving.explorer_in(page, "explore.units(")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator(".explorer-error:not(:empty)")).to_have_count(0)


def test_slider_buttons_and_keys_step_without_moving_the_page(stepper):
    box, seen = stepper.bounding_box(), {driving.pixels(stepper)}
    stepper.locator(".explorer-slider").press("ArrowRight")
    expect(caption(stepper)).to_contain_text("every example joins")
    seen.add(driving.pixels(stepper))
    stepper.get_by_role("button", name="Step forward").click()
    expect(caption(stepper)).to_contain_text("Move")
    seen.add(driving.pixels(stepper))
    stepper.locator(".picture-panel > canvas").last.click()
    stepper.page.keyboard.press("ArrowLeft")
    expect(stepper.get_by_role("img")).to_have_attribute("aria-label", re.compile("every example"))
    expect(stepper.locator(".explorer-slider")).to_have_value("1")
    assert len(seen) == 3
    assert stepper.bounding_box() == box


def test_play_runs_to_the_end(page):
    explorer = driving.explorer_in(page, "explore.empty_cluster(")
    explorer.get_by_role("button", name="Play").click()
    expect(caption(explorer)).to_contain_text("converged")
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()


def test_a_menu_answers_to_the_arrow_keys(page):
    explorer = driving.explorer_in(page, "explore.empty_cluster(")
    before = driving.pixels(explorer)
    explorer.locator("select").press("ArrowDown")
    expect(explorer.locator("select")).to_have_value("reseed")
    assert driving.pixels(driving.settled(explorer)) != before


def test_a_setting_redraws(stepper):
    stepper.locator(".explorer-settings [type=range]").first.press("ArrowRight")
    expect(caption(stepper)).to_contain_text("4 centroids")


def test_a_click_places_a_centroid_and_a_fast_drag_ends_where_the_mouse_does(stepper):
    before, start = driving.pixels(stepper), stepper.get_by_role("textbox", name="Your start")
    plot, mouse = stepper.locator("canvas").first.bounding_box(), stepper.page.mouse
    mouse.click(plot["x"] + 400, plot["y"] + 250)
    expect(start).to_have_value(re.compile(r"^\(22\d.*\)$"))
    clicked = start.input_value()
    assert driving.pixels(driving.settled(stepper)) != before
    mouse.move(plot["x"] + 100, plot["y"] + 50)
    mouse.down()
    mouse.move(plot["x"] + 400, plot["y"] + 250, steps=80)
    mouse.up()
    expect(start).to_have_value(f"{clicked} {clicked}")


def test_a_bad_entry_is_shown(stepper):
    start = stepper.get_by_role("textbox", name="Your start")
    start.fill("left a bit")
    start.press("Enter")
    expect(stepper.get_by_role("alert")).to_contain_text("pairs of numbers")
    start.fill("")
    start.press("Enter")
    expect(stepper.locator(".explorer-error")).to_be_hidden()


def test_a_frame_can_be_downloaded(stepper):
    with stepper.page.expect_download() as download:
        stepper.get_by_role("button", name="PNG").click()
    assert download.value.suggested_filename == "kmeans_steps.png"
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_question_hides_its_answers_until_asked(page):
    question = page.locator(".course-question").first
    expect(question.get_by_text("✓ Yes.")).to_be_hidden()
    question.get_by_text("B. The clusters change").click()
    expect(question.get_by_text("✓ Yes.")).to_be_visible()


@pytest.mark.parametrize("width", [1100, 700, 1400])
def test_pictures_fit_the_window_and_have_the_screens_pixels(page, stepper, width):
    page.set_viewport_size({"width": width, "height": 900})
    driving.settled(stepper)
    page.wait_for_function(
        """explorer => [...explorer.querySelectorAll(".picture-panel > canvas")].every(canvas => {
            const box = canvas.getBoundingClientRect();
            return box.right <= innerWidth && Math.abs(canvas.width - 2 * box.width) < 1;
        })""",
        arg=stepper.element_handle(),
    )
    assert stepper.evaluate("explorer => explorer.scrollWidth <= explorer.clientWidth + 1")


def test_at_half_width_the_whole_explorer_is_in_view(page, stepper):
    page.set_viewport_size({"width": 700, "height": 800})
    page.wait_for_function(
        """e => e.offsetWidth < 700
            && e.offsetHeight <= e.closest(".jp-WindowedPanel-outer").clientHeight""",
        arg=driving.settled(stepper).element_handle(),
    )
    page.set_viewport_size({"width": 1400, "height": 900})


def test_pictures_follow_jupyterlabs_theme(page, stepper):
    before = driving.pixels(stepper)
    driving.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_function("e => e.player.picture.page.dark", arg=stepper.element_handle())
    assert driving.pixels(stepper) != before
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def test_ctrl_s_in_an_explorer_saves_pictures_and_no_dead_widgets(page, stepper, folder):
    with page.expect_response(
        lambda response: response.request.method == "PUT" and LESSON in response.url, timeout=30_000
    ):
        stepper.locator(".explorer-slider").press("ControlOrMeta+s")
    saved = json.dumps(nbformat.read(folder / LESSON, as_version=4))
    assert "execution_count" in saved and "image/png" in saved
    assert (folder / LESSON).read_bytes() != lessons.find_lesson("01").read_bytes()
    assert lessons.WIDGET_VIEW not in saved


def test_lesson_08s_formulas_fit_at_half_width(browser, address):
    with browser.new_page(viewport={"width": 700, "height": 800}) as page:
        driving.open_notebook(page, address, lessons.find_lesson("08").name)
        formulas = page.locator("mjx-container[display]")
        expect(formulas).to_have_count(2)
        for formula in formulas.all():
            formula.scroll_into_view_if_needed()
            assert formula.evaluate(
                "f => 0 < f.firstChild.offsetWidth && f.scrollWidth <= f.clientWidth"
            )


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_an_explorer_says_when_its_kernel_has_gone(browser, address, folder, end):
    source = "from helpers.explorers import lesson01\nlesson01.kmeans_steps()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / f"{end}.ipynb")
    with browser.new_page() as page:
        driving.open_notebook(page, address, f"{end}.ipynb")
        driving.run_all(page)
        explorer = driving.explorer_in(page, "kmeans_steps(")
        page.evaluate(f"async () => jupyterapp.shell.currentWidget.sessionContext.{end}()")
        K = explorer.get_by_role("slider", name="K", exact=True)
        K.press("ArrowRight")
        expect(explorer.get_by_role("status")).to_contain_text("Python has stopped", timeout=20_000)
        expect(K).to_be_disabled()
        explorer.locator(".explorer-slider").press("End")
        expect(caption(explorer)).to_contain_text("converged")


def test_the_page_hears_that_a_widget_keeps_the_kernel_busy_only_if_that_lasts(
    browser, address, folder
):
    code = """import ipywidgets, time
slow = ipywidgets.Button(description="Slow")
slow.on_click(lambda _: time.sleep(1))
display(slow, ipywidgets.Button(description="Quick"))"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "buttons.ipynb")
    states = []

    def note(frame):
        if isinstance(frame, bytes) and re.search(rb'"msg_type": ?"comm_msg"', frame):
            states.extend(re.findall(rb'"execution_state": ?"(\w+)"', frame))

    def states_after_clicks(name, clicks):
        states.clear()
        for done in range(clicks):
            page.get_by_role("button", name=name, exact=True).click()
            for _ in range(600):
                if states.count(b"idle") > done:
                    break
                page.wait_for_timeout(50)
        return states

    with browser.new_page() as page:
        page.on("websocket", lambda socket: socket.on("framereceived", note))
        driving.open_notebook(page, address, "buttons.ipynb")
        driving.run_all(page)
        assert states_after_clicks("Slow", 1) == [b"busy", b"idle"]
        quick = states_after_clicks("Quick", 5)
        assert quick.count(b"busy") < quick.count(b"idle") == 5  # a loaded machine may stall one
