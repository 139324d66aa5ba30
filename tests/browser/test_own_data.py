"""Lesson 10 in a real browser: upload a table, choose, save, and come back to it."""

import io
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers import lessons
from helpers.analysis import analyze
from helpers.analysis.findings import conclusions
from helpers.data import Upload, load_image, load_table, photo, read_cells
from helpers.data.images import encode_image
from helpers.explorers import lesson10 as explore
from helpers.teaching.site.building import build_site
from tests.analysis import jobs
from tests.browser import driving, visiting
from tests.browser.hosting import Host
from tests.browser.offline import offline_page

LESSON = "10_your_own_data.ipynb"


def form_in(page, call):
    cell = page.locator(".jp-CodeCell", has=page.locator(".jp-InputArea", has_text=call)).first
    form = cell.locator(".own-form[aria-busy]")
    form.evaluate("element => element.scrollIntoView({block: 'center'})")
    return form


def upload(form, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    form.locator("input[type=file]").set_input_files(file)


@pytest.mark.slow
def test_an_uploaded_table_goes_through_the_lesson_and_outlasts_the_kernel(
    browser, tmp_path, monkeypatch
):
    monkeypatch.delenv("COURSE_PROGRESS")
    rows = [f"{a:.2f};{b:.2f};{c:.2f}" for a, b, c in np.random.default_rng(0).random((40, 3))]
    content = "\n".join(["$a$ in $;<b>b</b>;c", *rows]).encode()
    with driving.jupyterlab(tmp_path) as address, browser.new_page() as page:
        driving.open_notebook(page, address, LESSON)
        driving.run_all(page)
        form = form_in(page, "= choose_table(")
        # More than Jupyter takes in one message.
        upload(form, "large.pdf", b"%PDF-1.7" + b"\x01" * 12_000_000)
        expect(form.get_by_role("alert")).to_contain_text("PDF")

        upload(form, "mine.csv", content)
        expect(form.locator(".own-ticks label")).to_have_text(["$a$ in $", "<b>b</b>", "c"])
        form.get_by_label("Codes for a gap").click()  # the refusal has opened "How to read it"
        page.keyboard.type(rows[0][:4] + "\n")
        expect(form).to_contain_text("was counted as missing")
        form.get_by_label("c", exact=True).press("Space")
        loadings = driving.explorer_in(page, "explore.loadings")
        expect(loadings).to_contain_text("$a$ in $")
        # Forms and explorers each keep their own styles.
        expect(loadings).to_have_css("max-width", re.compile("px"))
        expect(form).to_have_css("position", "relative")
        profile = form_in(page, "explore.profile")
        profile.get_by_label("Clusters K").select_option("4")
        expect(profile).to_contain_text("Cluster 3 (")  # the choice has reached the kernel

        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        driving.open_notebook(page, address, LESSON)
        driving.run_all(page)
        expect(form_in(page, "= choose_table(")).to_contain_text("where you left off")
        saver = form_in(page, "explore.take_away")
        saver.get_by_role("button", name="Save the table (.xlsx)").dblclick()
        expect(saver).to_contain_text("Saved")
    (saved,) = tmp_path.rglob("mine-clusters*")
    header, *rows = read_cells(saved)
    assert list(header) == ["$a$ in $", "<b>b</b>", "c", "cluster", "z1", "z2", "cells estimated"]
    assert len({row[3] for row in rows}) == 4


@pytest.mark.slow
def test_on_the_site_a_table_and_a_photo_give_the_notebooks_results(browser, tmp_path):
    (tmp_path / "lessons").mkdir()
    shutil.copy(lessons.find_lesson("10"), tmp_path / "lessons")
    build_site(tmp_path / "site", tmp_path / "lessons")
    file, picture = jobs.as_file(jobs.lab(150)[0]), encode_image(photo()[:60, :80])
    expected = analyze(load_table(file))
    expected = expected.change(logged=expected.choices.columns)

    def live_form(call):
        return visiting.live(visiting.cell_with(page, call)).locator(".own-form")

    def saved(form, label):
        with page.expect_download() as download:
            form.get_by_role("button", name=label).click()
        return Upload(download.value.suggested_filename, download.value.path().read_bytes())

    with visiting.hosted(tmp_path / "site") as address, offline_page(browser, 1100, 800) as page:
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(address + LESSON.replace(".ipynb", ".html"))
        upload(live_form("= choose_table("), file.name, file.content)
        expect(live_form("explore.logs")).to_contain_text("proposed for marker 0")
        live_form("explore.logs").get_by_role("button").click()
        table = read_cells(saved(live_form("explore.take_away"), ".xlsx"))
        assert [int(row[7]) for row in table[1:]] == expected.labels.tolist()
        upload(live_form("= choose_photo("), "mine.png", picture)
        expect(live_form("= choose_photo(")).to_contain_text("mine.png: 80 × 60")
        painted = load_image(saved(live_form("explore.save_photo"), "8 colors"))
        assert len(np.unique(painted.reshape(-1, 3), axis=0)) == 8
        assert np.abs(painted - photo()[:60, :80].astype(int)).mean() < 5

        page.reload()
        report = saved(live_form("explore.take_away"), ".html").content.decode()
        assert conclusions(expected)["Clusters"][0] in report
        expect(live_form("= choose_photo(")).to_contain_text("mine.png")


def test_clicks_while_python_is_busy_are_all_kept_and_go_as_one_request(browser):
    with browser.new_page() as page:
        host, picker = Host(page), explore.choose_table()
        form = host.show(picker)
        page.evaluate("() => { window.held = new Promise((go) => (window.release = go)); }")
        for name in "id", "bill depth (mm)", "body mass (g)":
            form.get_by_label(name, exact=True).click()
        page.evaluate("release()")
        expect(form).to_have_attribute("aria-busy", "false")
        assert picker.table.features == ("id", "bill length (mm)", "flipper length (mm)")
        assert [len(request["acts"]) for request in page.evaluate("sent")] == [1, 2]
        expect(form.get_by_label("body mass (g)")).to_be_focused()
        assert not host.errors


def test_the_browser_decodes_a_photo_upright_and_reduces_it(browser):
    picture, content = Image.fromarray(photo()[:40, :80]), io.BytesIO()
    exif = picture.getexif()
    exif[0x0112] = 6  # stored on its side
    picture.save(content, "JPEG", exif=exif, quality=95)
    with browser.new_page() as page:
        picker = explore.choose_photo()
        picker.state |= {"pixels": {"largest": 10_000, "kept": 800}}
        form = Host(page).show(picker)
        upload(form, "mine.jpg", content.getvalue())
        expect(form).to_contain_text("mine.jpg: 20 × 40 pixels")
        expected = np.rot90(np.array(picture.reduce(2)), -1)
        assert np.abs(picker.image - expected.astype(int)).mean() < 3
        upload(form, "notes.txt", b"not a picture")
        expect(form.get_by_role("alert")).to_contain_text("cannot show notes.txt")
