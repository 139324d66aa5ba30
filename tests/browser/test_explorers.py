"""An explorer's view, as a reader meets it. The page is bare, and this process is its Python."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers.explorers import lesson01, lesson02, lesson04, lesson05
from helpers.explorers.common.drawing import BLANK
from helpers.explorers.controls import Slider
from helpers.explorers.player import Explorer
from helpers.figures.panels import sheet
from helpers.figures.scene import Scene
from tests.browser import driving
from tests.browser.hosting import Host
from tests.explorers.openers import OPENERS, open_explorer

SCREENS = {"half": {"width": 700, "height": 800}, "phone": {"width": 390, "height": 844}}
HOLD = "() => { window.held = new Promise((go) => window.release = go); }"
# Notes the size of all the words that a canvas is given.
WATCH_TEXT = """() => {
    const {prototype} = CanvasRenderingContext2D;
    window.fillText ??= prototype.fillText;
    window.sizes = [];
    prototype.fillText = function (...details) {
        if (details[0].length > 1) sizes.push(parseFloat(this.font.match(/[\\d.]+px/)));
        fillText.apply(this, details);
    };
}"""
MEASURE = """explorer => {
    const parts = [...explorer.querySelectorAll("*")].filter((part) => part.checkVisibility());
    const box = explorer.getBoundingClientRect();
    const fonts = parts.map((part) => parseFloat(getComputedStyle(part).fontSize));
    return {
        bottom: box.bottom,
        spills: Math.max(...parts.map((part) => part.getBoundingClientRect().right - box.right)),
        text: Math.min(...sizes, ...fonts),
    };
}"""


@pytest.fixture(scope="module")
def shared_host(browser):
    return Host(browser.new_page(has_touch=True, device_scale_factor=1.5))


@pytest.fixture
def host(shared_host):
    shared_host.page.set_viewport_size({"width": 1000, "height": 800})
    shared_host.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    shared_host.page.evaluate("() => { window.held = null; }")
    yield shared_host
    assert shared_host.errors == []


def show(host, explorer):
    return ready(host.show(explorer))


def ready(view):
    expect(view.locator(".explorer-pictures")).to_have_attribute("data-loading", "false")
    return view


def spot(view, across, up):
    """The page's pixel at these fractions of the first plot."""
    box = view.locator("canvas").first.bounding_box()
    place = view.evaluate("view => view.player.picture.fits[0].place")
    x, y = place["left"] + across * place["width"], place["top"] + (1 - up) * place["height"]
    return box["x"] + x, box["y"] + y


def assert_fits(host, explorer, screen):
    host.page.set_viewport_size(screen)
    host.page.evaluate(WATCH_TEXT)
    view = host.show(explorer, python="absent")
    view.locator("[data-frame]").wait_for()
    found = view.evaluate(MEASURE)
    assert found["bottom"] <= screen["height"] and found["spills"] < 1 and found["text"] >= 12


@pytest.mark.parametrize("screen", SCREENS)
def test_controls_picture_and_caption_fit_together(host, screen):
    for explorer in lesson01.kmeans_steps(), lesson04.two_errors(), lesson05.pipeline():
        assert_fits(host, explorer, SCREENS[screen])


@pytest.mark.slow
@pytest.mark.parametrize("name", OPENERS)
def test_every_explorer_fits(host, name):
    explorer = open_explorer(name)
    for screen in SCREENS.values():
        assert_fits(host, explorer, screen)


def test_a_step_needs_no_python(host):
    view = show(host, lesson01.kmeans_steps())
    host.page.evaluate(HOLD)
    view.locator(".explorer-slider").press("End")
    expect(view.locator(".explorer-caption")).to_contain_text("converged")


@pytest.mark.parametrize(("key", "value"), [("ArrowRight", 4), ("Home", 1)])
def test_a_value_one_key_away_shows_before_python_answers(host, key, value):
    explorer = lesson01.kmeans_steps()
    view = show(host, explorer)
    K = view.get_by_role("slider", name="K", exact=True)
    K.focus()
    ready(view).page.evaluate(HOLD)
    K.press(key)
    expect(view.locator(".explorer-caption")).to_contain_text(f"{value} centroid")
    early = driving.pixels(view)
    assert explorer.settings["K"] == 3
    host.page.evaluate("release()")
    assert driving.pixels(ready(view)) == early and explorer.settings["K"] == value


def test_an_answer_to_an_earlier_value_does_not_replace_a_later_preview(host):
    view = show(host, lesson01.kmeans_steps())
    K = view.get_by_role("slider", name="K", exact=True)
    K.focus()
    ready(view).page.evaluate(HOLD)
    K.press("ArrowRight")
    K.press("Home")
    caption = view.locator(".explorer-caption")
    expect(caption).to_contain_text("1 centroid")
    caption.evaluate("""caption => {
        window.seen = [];
        const note = (changes) => seen.push(...changes.map((c) => c.addedNodes[0].textContent));
        new MutationObserver(note).observe(caption, {childList: true});
    }""")
    host.page.evaluate("release()")
    ready(view)
    assert set(host.page.evaluate("seen")) == {caption.text_content()}


def test_previews_are_dropped_when_the_data_changes(host):
    data = ["old"]

    def follows(size=2):
        words = f"{data[0]} {size}"
        return Scene([sheet("Sheet")], ["only"], lambda step, ax: words)

    shown = Explorer(follows, "Step", {"size": Slider("Size", 0, 5)}, {"size": 2})
    view = show(host, shown)
    size = view.get_by_role("slider", name="Size")
    size.focus()
    ready(view)
    data[0] = "new"
    shown.refresh()
    host.page.evaluate("state => model.set('state', JSON.parse(state))", json.dumps(shown.state))
    expect(view.locator(".explorer-caption")).to_have_text("new 2")
    ready(view).page.evaluate(HOLD)
    size.press("End")
    expect(view.locator(".explorer-caption")).to_have_text("new 5")
    host.page.evaluate("release()")


@pytest.mark.parametrize(
    ("opener", "step"),
    [
        (lesson01.kmeans_steps, 1),
        (lesson04.flatten, 4),
        (lesson05.pipeline, 4),
        (lesson05.pipeline, 5),
    ],
)
def test_marks_glide_at_once_unless_the_reader_wants_no_motion(host, opener, step):
    view = show(host, opener(step=step))
    # The picture straight after the key, with no frame of animation between.
    after_key = """({player}, by) => {
        player.advance(by);
        return [...player.root.querySelectorAll("canvas")].map((c) => c.toDataURL()).join();
    }"""
    old = driving.pixels(view)
    between = view.evaluate(after_key, 1)
    new = driving.pixels(view)
    assert len({old, between, new}) == 3
    host.page.emulate_media(reduced_motion="reduce")
    assert [view.evaluate(after_key, by) for by in (-1, 1)] == [old, new]


def test_an_explorer_that_arrives_hidden_fits_once_it_is_shown(host):
    host.page.set_viewport_size(SCREENS["half"])
    fitted = show(host, lesson01.kmeans_steps()).evaluate("view => view.offsetHeight")
    host.page.evaluate("document.body.hidden = true")
    view = show(host, lesson01.kmeans_steps())
    # A new picture comes before the page has reported the new size.
    view.evaluate("({player}) => { document.body.hidden = false; player.goTo(0, 0); }")
    assert view.evaluate("view => view.offsetHeight") == fitted


def test_a_glide_never_delays_the_next_key(host):
    view = show(host, lesson01.kmeans_steps(step=1))
    steps = """({player}) => [1, 1, 1].map((by) => {
        player.advance(by);
        return player.pictures.dataset.frame.split(":")[1];
    })"""
    assert view.evaluate(steps) == ["2", "3", "4"]


def test_the_gallery_shows_the_ending_that_is_chosen(host):
    view = show(host, lesson02.gallery(rank=5))
    for key in "ArrowRight", "ArrowRight", "ArrowLeft":
        view.get_by_role("slider", name="Ending").press(key)
        slider = ready(view).locator(".explorer-slider")
        assert slider.input_value() == slider.get_attribute("max")
        expect(view.locator(".explorer-caption")).to_contain_text("converged")


def test_taps_place_the_start_and_clear_takes_it_away(host):
    explorer, places = lesson01.kmeans_steps(), [(0.2, 0.3), (0.5, 0.6), (0.8, 0.5)]
    host.page.set_viewport_size(SCREENS["phone"])
    view = show(host, explorer)
    for place in places:
        host.page.touchscreen.tap(*spot(view, *place))
    ready(view)
    wanted = [explorer.scene.locate(0, *place) for place in places]
    assert np.allclose(explorer.settings["start"], wanted, atol=0.4)
    view.get_by_role("button", name="Clear Your start").tap()
    ready(view)
    assert explorer.settings["start"] == ()


def test_a_finger_draws_a_cloud(host):
    explorer = lesson04.turn_the_line(data=BLANK)
    host.page.set_viewport_size(SCREENS["phone"])
    view, screen = show(host, explorer), host.page.context.new_cdp_session(host.page)
    stroke = [spot(view, share, share) for share in np.linspace(0.2, 0.8, 8)]
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 7], stroke, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    ready(view)
    X = np.array(explorer.settings["points"])
    assert len(X) > 30 and np.corrcoef(X.T)[0, 1] > 0.9


def test_pictures_follow_the_theme(host):
    view = show(host, lesson01.one_example())
    light = driving.pixels(view)
    host.page.emulate_media(color_scheme="dark")
    host.page.wait_for_function("view => view.player.picture.page.dark", arg=view.element_handle())
    assert driving.pixels(view) != light
    shot = np.asarray(
        Image.open(io.BytesIO(view.locator("canvas").first.screenshot())).convert("L")
    )
    assert np.median(shot) < 50 and shot.max() > 200


def test_slow_work_shows_that_it_is_busy(host):
    view = show(host, lesson01.kmeans_steps())
    host.page.evaluate(HOLD)
    view.get_by_role("slider", name="K", exact=True).press("End")
    expect(view.get_by_role("status")).to_have_text("Working…")
    host.page.evaluate("release()")
    expect(view.locator(".explorer-caption")).to_contain_text("8 centroids")
    expect(view.locator(".explorer-status")).to_be_empty()


def test_three_quick_saves_all_arrive(host):
    view, files = show(host, lesson01.hard_shapes()), []
    with host.page.expect_download(lambda file: files.append(file) or len(files) == 3):
        view.evaluate(
            "view => view.querySelectorAll('.explorer-save button').forEach(b => b.click())"
        )
    starts = {file.suggested_filename[-3:]: file.path().read_bytes()[:4] for file in files}
    assert starts == {"gif": b"GIF8", "png": b"\x89PNG", "svg": b"<?xm"}


def test_a_recording_steps_and_saves_until_python_takes_over(host):
    explorer = lesson01.kmeans_steps()
    view = host.show(explorer, explorer.recording(), python="starting")
    view.get_by_role("button", name="Step forward").click()
    for kind, opens in ("PNG", Image.open), ("SVG", ElementTree.parse):
        with host.page.expect_download() as download:
            view.get_by_role("button", name=kind).click()
        assert opens(download.value.path())
    view.get_by_role("slider", name="K", exact=True).press("End")
    expect(view.get_by_role("status")).to_have_text("Python is starting…")
    host.page.evaluate(
        "s => { model.set('state', s); model.set('python', 'ready'); }", explorer.state
    )
    ready(view)
    assert (explorer.settings["K"], explorer.step) == (8, 1)


def test_a_snapshot_brings_back_the_settings_and_the_step(host):
    first = lesson01.kmeans_steps(data="five blobs", K=5, step=3)
    snapshot, second = (
        show(host, first).evaluate("e => e.player.snapshot()"),
        lesson01.kmeans_steps(),
    )
    view = show(host, second)
    view.evaluate("(view, snapshot) => view.player.restore(snapshot)", snapshot)
    expect(view.locator(".explorer-caption")).to_have_text(first.caption)
    assert second.settings == first.settings
