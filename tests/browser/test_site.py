"""The live pages, on a small site: lesson 01, the lesson of `course new`, and a teacher's oddities.

test_whole_site.py goes through the whole course.
"""

import json
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from helpers import lessons
from helpers.teaching.site.building import build_site
from helpers.teaching.starter import new_lesson
from tests.browser.driving import PATIENCE_MS, command, pixels, serving
from tests.browser.offline import offline_page
from tests.browser.visiting import (
    cell_with,
    execute,
    exercise,
    hosted,
    live,
    open_in_jupyterlite,
    run,
    run_notebook,
    try_settings,
)
from tests.exercises.course import COURSE_EXERCISES

FIRST = "01_kmeans_steps"
HERE = "class/my%20site%20%231/"
SOLVED = {name: each.solved_cell for name, each in COURSE_EXERCISES.items()}
RANGES = (
    "def feature_ranges(X):\n    return X.max(axis={0}) - X.min(axis={0})\ncheck(feature_ranges)"
)
ODDITIES = [
    '''import numpy as np
from helpers import ask, check
from helpers.exercises.exercise import exercise
from helpers.exercises.question import question, right, wrong
from helpers.explorers.controls import Switch
from helpers.explorers.player import explorer
from helpers.figures import marks
from helpers.figures.panels import plane
from helpers.figures.scene import Scene

@exercise(inputs=lambda: [(2,), (5,)], hints=["Add it to itself."])
def double(x):
    """Return twice x."""
    return 2 * x

question("twice", "Twice 2?", right("4", "Yes indeed."), wrong("5", "Too many."))

@explorer("Step", more=Switch("More"))
def counted(X, bars, more=False):
    def draw(step, ax):
        ax.bar([0, 1], [step / 2, 1]) if bars else marks.points(ax, X)
        return f"{len(X) + more} rows at step {step}."

    return Scene([plane("Rows", X)], ["0", "1"], draw)

X = np.eye(2)''',
    "Y = X\ncounted(X, bars=True)",
    "counted(X, bars=False)",
    "X = np.ones((9, 2))\nlen(Y)",
    'ask("twice")',
    "check(double)",
]


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    folder, host = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("host")
    shutil.copy(lessons.FOLDER / f"{FIRST}.ipynb", folder)
    starter = new_lesson("Ranges", folder)[0].stem
    cells = [new_markdown_cell("# Oddities"), *map(new_code_cell, ODDITIES)]
    nbformat.write(new_notebook(cells=cells), folder / "99_odd one.ipynb")
    site = host / "class" / "my site #1"
    news = build_site(site, folder)
    shutil.copytree(site, host / "class" / "other")
    return {"host": host, "site": site, "lessons": folder, "starter": starter, "news": news}


@pytest.fixture(scope="module")
def address(built):
    with hosted(built["host"]) as root:
        yield root + HERE


@pytest.fixture
def page(browser):
    with offline_page(browser, 1100, 800) as page:
        yield page


def code_in(cell):
    return cell.locator(".source")


def step_to_the_end(explorer):
    before = pixels(explorer)
    explorer.locator(".explorer-slider").press("End")
    last = explorer.locator(".explorer-slider").get_attribute("max")
    expect(explorer.locator(".explorer-pictures")).to_have_attribute(
        "data-frame", re.compile(f":{last}$")
    )
    explorer.page.wait_for_function(
        "([e, old]) => [...e.querySelectorAll('canvas')].map(c => c.toDataURL()).join() != old",
        arg=[explorer.element_handle(), before],
    )


def test_from_a_file_a_page_reads_steps_and_says_how_to_get_the_rest(built, page):
    page.goto((built["site"] / f"{FIRST}.html").as_uri())
    explorer = page.locator(".explorer").first
    step_to_the_end(explorer)
    expect(explorer.locator("select").first).to_be_disabled()
    expect(page.locator("#python")).to_contain_text("--serve")
    page.locator(".course-question summary").first.click()
    expect(page.locator(".course-answer").first).to_be_visible()
    fonts = page.evaluate("document.fonts.ready.then(all => [...all].map(font => font.status))")
    assert fonts == ["loaded"]


def test_print_gives_notes_with_the_readers_code_and_no_controls(built, page):
    page.goto((built["site"] / f"{FIRST}.html").as_uri())
    cell = exercise(page, "assign_clusters")
    cell.get_by_role("textbox", name="assign_clusters").fill("# my <b>note</b>")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(code_in(cell)).to_be_visible()
    expect(code_in(cell)).to_have_text("# my <b>note</b>")
    expect(page.locator("button:visible, .cm-editor:visible, header:visible")).to_have_count(0)
    expect(page.locator("[data-right] .course-answer").first).to_be_visible()
    expect(page.locator(".explorer canvas").first).to_be_visible()


@pytest.mark.slow
def test_steps_and_settings_do_not_wait_for_python_to_load(address, page):
    held = []
    page.context.route("**/host.txt", lambda route: held.append(route))
    page.goto(f"{address}{FIRST}.html")
    explorer = page.locator(".explorer").first
    step_to_the_end(explorer)
    expect(page.get_by_role("progressbar")).to_be_visible()
    before = explorer.evaluate("e => e.player.state.values.K")
    explorer.locator("[data-name=K] input").press("ArrowRight")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    page.wait_for_function(
        "K => document.querySelector('.explorer').player.state.values.K == K + 1", arg=before
    )
    for format, start in ("PNG", b"\x89PNG"), ("SVG", b"<svg"):
        with page.expect_download() as saved:
            explorer.get_by_role("button", name=format).click()
        assert start in saved.value.path().read_bytes()[:100]


def test_exercises_get_the_notebooks_verdicts_and_build_on_each_other(address, page):
    page.goto(f"{address}{FIRST}.html")
    cell = exercise(page, "assign_clusters")
    wrong = SOLVED["assign_clusters"].replace("argmin", "argmax")
    names = {}
    exec(wrong.rpartition("check(")[0], names)
    verdict = COURSE_EXERCISES["assign_clusters"].diagnose(names["assign_clusters"])
    assert verdict.mistake
    expect(run(cell, wrong)).to_contain_text(verdict.message.split("\n")[0].replace("`", ""))

    output = run(cell, "print('<b>text</b>')\n{}['<i>key</i>']")
    expect(output).to_contain_text(re.compile("<b>text</b>.*Line 2.*KeyError: '<i>", re.S))
    expect(run(cell, "def broken(:")).to_contain_text("SyntaxError")
    chatty = "def assign_clusters(X, c):\n    print('<b>', 6 * 7)\n    return 0\n"
    expect(run(cell, chatty + "check(assign_clusters)")).to_contain_text("<b> 42")
    endless = "def assign_clusters(X, c):\n    while True: pass\ncheck(assign_clusters)"
    expect(run(cell, endless)).to_contain_text("never ends")

    mine = live(cell_with(page, "my_kmeans_steps("))
    expect(mine).to_contain_text("Your assign_clusters")
    for name in "assign_clusters", "move_centroids", "run_kmeans":
        expect(run(exercise(page, name), SOLVED[name])).to_contain_text("✓ Correct")
    expect(live(mine)).not_to_contain_text(re.compile("Your assign_clusters|stands in"))

    page.locator(".course-question details:not([data-right]) > summary").first.click()
    page.wait_for_function("JSON.stringify(localStorage).includes('question')")
    page.get_by_role("link", name="All lessons").click()
    row = page.locator("#progress tr", has_text="K-means")
    expect(row).to_contain_text(re.compile(r"3 of \d+0 of \d+, 1 missed"))
    expect(row.get_by_role("link")).to_have_attribute("href", f"{FIRST}.html")


@pytest.mark.slow
def test_an_endless_loop_is_stopped_and_nothing_is_lost(address, page):
    page.goto(f"{address}{FIRST}.html")
    explorer = live(cell_with(page, "explore.kmeans_steps(")).locator(".explorer")
    explorer.locator("[data-name=K] input").fill("5")
    for name in "assign_clusters", "move_centroids":
        run(exercise(page, name), SOLVED[name])
    cell = exercise(page, "distortion")
    expect(run(cell, "while True:\n    print('lap')")).to_contain_text("Stopped after 15 seconds")
    expect(code_in(cell)).to_contain_text("while True")
    expect(run(exercise(page, "run_kmeans"), SOLVED["run_kmeans"])).to_contain_text("✓ Correct")
    live(cell_with(page, "explore.kmeans_steps("))
    expect(explorer.locator("[data-name=K] input")).to_have_value("5")

    page.reload()
    expect(live(cell)).to_contain_text("runs only when you ask")
    cell.get_by_role("button", name="Check").click()
    # Until the loop prints, Stop would end another cell.
    expect(cell.locator(".outputs")).to_contain_text("lap\nlap\nlap")
    waiting = exercise(page, "run_kmeans")
    waiting.get_by_role("button", name="Check").click()
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(cell).to_contain_text("Stopped. Your code is kept.")
    expect(waiting).not_to_have_attribute("aria-busy", "true")
    expect(live(waiting)).to_contain_text("runs only when you ask")
    for name in "distortion", "run_kmeans":
        expect(run(exercise(page, name), SOLVED[name])).to_contain_text("✓ Correct")


def test_answers_are_kept_across_tabs_and_apart_from_another_course(address, page):
    page.context.route("**/worker.js", lambda route: route.abort())  # they need no Python
    tab = page.context.new_page()
    for each in page, tab:
        each.goto(f"{address}{FIRST}.html")
    page.get_by_role("textbox", name="assign_clusters").fill("# one")
    tab.get_by_role("textbox", name="move_centroids").fill("# two")
    expect(code_in(exercise(page, "move_centroids"))).to_have_text("# two")
    expect(page.locator("#python")).to_contain_text("could not start")
    tab.reload()
    expect(code_in(exercise(tab, "assign_clusters"))).to_have_text("# one")
    expect(code_in(exercise(tab, "move_centroids"))).to_have_text("# two")
    tab.goto(f"{address}../other/{FIRST}.html")
    expect(tab.get_by_role("textbox", name="assign_clusters")).to_contain_text("your code here")


def test_work_goes_out_as_a_notebook_and_comes_back(built, page, tmp_path):
    page.goto((built["site"] / f"{FIRST}.html").as_uri())
    editor = page.get_by_role("textbox", name="assign_clusters")
    editor.fill("# ünï\nmine = 1")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download my work").click()
    assert saved.value.suggested_filename == f"{FIRST}.ipynb"
    notebook = nbformat.read(saved.value.path(), as_version=4)
    nbformat.validate(notebook)
    original = nbformat.read(lessons.FOLDER / f"{FIRST}.ipynb", as_version=4)
    pairs = zip(notebook.cells, original.cells, strict=True)
    assert [new.source for new, old in pairs if new.source != old.source] == ["# ünï\nmine = 1"]

    def load(name, text):
        file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
        page.locator("#notebook-file").set_input_files(file)
        return page.locator("#loaded")

    editor.fill("# newer")
    page.once("dialog", lambda dialog: dialog.dismiss())
    expect(load("a.ipynb", json.dumps(notebook))).to_have_text("Nothing was loaded.")
    expect(load("<b>b.ipynb", "{")).to_contain_text("<b>b.ipynb is not a notebook")
    other = (lessons.find_lesson("5")).read_text(encoding="utf-8")
    expect(load("c.ipynb", other)).to_contain_text("not this lesson's")
    expect(load("blank.ipynb", json.dumps(original))).to_contain_text("Cells changed: 0")
    expect(editor).to_have_text("# newer")
    page.once("dialog", lambda dialog: dialog.accept())
    expect(load("a.ipynb", json.dumps(notebook))).to_contain_text("Cells changed: 1")
    expect(editor).to_contain_text("mine = 1")


@pytest.mark.slow
def test_after_one_visit_a_teachers_lesson_works_with_the_host_gone(built, page):
    with hosted(built["host"]) as root:
        page.goto(root + HERE)
        expect(page.locator("#progress")).to_contain_text("Nothing yet")
        expect(page.locator("#kept")).to_be_visible()
    page.get_by_role("link", name="Ranges").click()
    cell = exercise(page, "feature_ranges")
    expect(run(cell, RANGES.format(1))).to_contain_text("You go across the rows.")
    expect(run(cell, RANGES.format(0))).to_contain_text("✓ Correct")
    explorer = live(cell_with(page, "growing_box(")).locator(".explorer")
    assert [error for _, _, error in try_settings(explorer)] == [""]
    photo = "from helpers.data import photo\nphoto('coffee').shape"
    expect(run(cell, photo)).to_contain_text(", 3)")
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("#progress")).to_contain_text(re.compile(r"Go on with \d+ · Ranges"))
    expect(page.locator("#progress tr", has_text="Ranges")).to_contain_text("1 of 1")


@pytest.mark.slow
def test_what_a_teacher_defines_in_the_notebook_works(built, address, page):
    assert sum("counted needs Matplotlib" in line for line in built["news"]) == 1
    page.goto(f"{address}99_odd%20one.html")
    expect(page.locator(".cm-editor").first).to_be_hidden()  # it holds the solution
    answer = "def double(x):\n    return x + x\ncheck(double)"
    expect(run(exercise(page, "double"), answer)).to_contain_text("✓ Correct")
    bars = live(cell_with(page, "counted(X, bars=True)"))
    expect(bars).to_contain_text("needs Matplotlib")
    step_to_the_end(bars.locator(".explorer"))
    dots = live(cell_with(page, "counted(X, bars=False)"))
    dots.get_by_label("More").check()
    expect(dots).to_contain_text("3 rows")  # from the X of its place in the lesson
    expect(run(cell_with(page, "len(Y)"), "len(Y) + 40")).to_have_text("42")
    page.locator(".course-question summary").first.click()
    expect(page.get_by_text("Yes indeed.").last).to_be_visible()


@pytest.mark.slow
def test_a_teachers_lesson_opens_as_a_notebook_and_again_with_the_host_gone(built, page):
    with hosted(built["host"]) as root:
        page.goto(f"{root}{HERE}{built['starter']}.html")
        page.wait_for_function("navigator.serviceWorker.controller")
        link = page.get_by_role("link", name="Open as a notebook").evaluate("link => link.href")
        open_in_jupyterlite(page, link)
        assert "Not attempted" in json.dumps(run_notebook(page))
        command(page, "docmanager:save")
    open_in_jupyterlite(page, link)
    assert "Not attempted" in json.dumps(run_notebook(page))
    assert [error for _, _, error in try_settings(page.locator(".explorer"))] == [""]


@pytest.mark.slow
def test_jupyterlite_on_its_own_reads_files_and_looks_for_pandas_at_pyodides_host(address, browser):
    with browser.new_context() as context:
        asked, outside = [], re.compile("^https://")
        context.route(outside, lambda route: (asked.append(route.request.url), route.abort()))
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        open_in_jupyterlite(page, f"{address}lite/lab/index.html?path={FIRST}.ipynb")
        assert execute(page, f"open('{FIRST}.ipynb').close()") == "ok"
        assert asked == []
        assert execute(page, "import pandas") == "error"
        assert [url for url in asked if re.search(r"/pyodide/v314.*/pandas-", url)]


@pytest.mark.slow
def test_serve_previews_and_an_answer_survives_a_new_build(built, page, tmp_path):
    path = new_lesson("Ranges", tmp_path / "lessons")[0]
    with serving("site", tmp_path / "out", "--lessons", path.parent, "--serve", "--port=0") as at:
        page.goto(f"{at}{path.stem}.html")
        expect(run(exercise(page, "feature_ranges"), RANGES.format(0))).to_contain_text("✓")
        expect(page.locator("#kept")).to_be_visible()
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.insert(1, new_code_cell("'A new cell'"))
        notebook.cells[-1].id = "another"
        nbformat.write(notebook, path)
        build_site(tmp_path / "out", path.parent)
        page.reload()
        expect(page.locator("main")).to_contain_text("A new cell")
        expect(live(exercise(page, "feature_ranges"))).to_contain_text("✓ Correct")
