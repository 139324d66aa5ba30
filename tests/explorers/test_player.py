import json
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from helpers.exercises import lesson01 as solutions
from helpers.explorers import lesson01 as explore
from helpers.explorers import lesson02
from helpers.explorers.controls import Choice, Slider
from helpers.explorers.player import explorer
from helpers.figures.panels import plane
from helpers.figures.scene import Scene
from tests.explorers.asking import ask


@explorer("Step", size=Slider("Size", 0, 3))
def fragile(size=1):
    def draw(step, ax):
        return f"Step {step} is {1 / size:.2f}, and {1 / (2 - step):.2f}."

    return Scene([plane("Cost in $ and <b>$", [[0, 0], [1, 1]])], "abc", draw)


def test_an_error_in_a_control_is_shown_and_can_be_undone():
    shown = fragile()
    assert "ZeroDivisionError" in ask(shown, "set", values={"size": 0})["error"]
    assert "error" not in ask(shown, "set", values={"size": 2})
    assert shown.caption == "Step 0 is 0.50, and 0.50."


def test_an_error_in_a_later_frame_is_shown_too():
    assert "ZeroDivisionError" in ask(fragile(), "frames", steps=[2])["error"]


def test_a_frame_of_an_old_scene_is_not_drawn():
    shown = fragile()
    old = shown.state["scene"]["id"]
    shown.set(size=2)
    assert "frames" not in ask(shown, "frames", scene=old, steps=[1])
    assert ask(shown, "frames", steps=[1])["frames"]["1"]["caption"].startswith("Step 1 is 0.50")


def test_python_follows_the_readers_step():
    shown, seen = fragile(), []
    shown.watchers.append(lambda: seen.append(shown.step))
    ask(shown, "step", step=1)
    assert (seen, shown.state["step"], shown.caption[:6]) == ([1], 1, "Step 1")


def test_a_prepared_option_is_not_built_again_and_its_error_waits_until_it_is_chosen():
    built = []

    @explorer("Step", size=Choice("Size", [0, 1, 2]))
    def with_menu(size=1):
        built.append(size)
        return fragile.__wrapped__(size)

    shown = with_menu()
    before = shown.state
    assert ask(shown, "prepare", name="size", known=[])["preview"]["value"] == 2
    last = ask(shown, "prepare", name="size", known=[2])
    assert "error" not in last and last["preview"] is None
    assert (built, shown.state) == ([1, 2, 0], before)
    ask(shown, "set", values={"size": 2})
    assert (built, shown.caption) == ([1, 2, 0], "Step 0 is 0.50, and 0.50.")
    assert "error" in ask(shown, "set", values={"size": 0})


def test_a_recording_holds_every_step():
    shown = explore.kmeans_steps(step=2)
    recording = json.loads(json.dumps(shown.recording()))
    assert len(recording["frames"]) == len(shown.scene.steps)
    assert recording["frames"][recording["step"]]["caption"] == shown.caption
    assert not recording["needs_matplotlib"]


def test_a_lesson_runs_where_there_is_no_matplotlib():
    code = """
import sys
sys.modules.update(dict.fromkeys(["matplotlib", "PIL", "ipywidgets", "IPython"]))
from helpers.explorers import lesson06
shown = lesson06.choose()
assert shown.recording()["frames"] and shown.fallback() == ({}, {}) and not shown.state["formats"]
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"K": 99}, "K must be a whole number from 1 to 8"),
        ({"K": 2.5}, "whole number"),
        ({"data": "cats"}, "one of 'penguins'"),
        ({"start": [1, 2]}, "pairs of numbers"),
        ({"step": 999}, "step must be"),
        ({"k": 3}, "takes data, K"),
    ],
)
def test_bad_settings_are_explained(settings, words):
    with pytest.raises(ValueError, match=words):
        explore.kmeans_steps(**settings)


@pytest.mark.parametrize("typed", ["1 2 3", "(a, b)", "(nan, 1)", "(1e400, 1)"])
def test_a_mistyped_start_is_explained_and_can_be_left(typed):
    shown = explore.kmeans_steps()
    assert ask(shown, "set", values={"start": typed})["error"].startswith("Your start must be")
    assert "error" not in ask(shown, "set", values={"K": 4})
    assert shown.settings["start"] == ()


def test_a_drag_keeps_hold_of_one_centroid():
    shown = explore.kmeans_steps(step=3)
    ask(shown, "pointer", panel=0, path=[(0.1, 0.9)], drag="click")
    for end in 0.11, 0.05:
        ask(shown, "pointer", panel=0, path=[(0.4, 0.9), (end, 0.9)], drag="drag")
    expected = [shown.scene.locate(0, across, 0.9) for across in (0.1, 0.05)]
    assert np.allclose(shown.settings["start"], expected)
    assert shown.step == 0


def test_the_end_stays_the_end_when_a_setting_changes():
    shown = lesson02.gallery(rank=5)
    for rank in 6, 5, 7:
        ask(shown, "set", values={"rank": rank})
        assert shown.state["step"] == len(shown.scene.steps) - 1


def test_saving(tmp_path):
    shown = explore.kmeans_steps(step=1)
    with Image.open(shown.save(tmp_path / "run.GIF")) as gif:
        assert gif.n_frames == len(shown.scene.steps)
    with Image.open(shown.save(tmp_path / "frame.png")) as png:
        assert png.size == (1760, 880)
    svg = fragile().save(tmp_path / "frame.svg")
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    assert "Cost in $ and" in svg.read_text(encoding="utf-8")
    for name, words in [("frame.png", "exists"), ("a.jpg", "must end"), ("no/a.png", "no folder")]:
        with pytest.raises(ValueError, match=words):
            shown.save(tmp_path / name)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (lambda X, labels, K: X[:K], "The runs differ"),
        (lambda X, labels, K: X, "it should be shape (3, 2)"),
        (lambda X, labels, K: X[:K] * np.nan, "NaN"),
        (lambda X, labels, K: X[999], "IndexError"),
        (lambda X, labels, K: None, "ours stands in: move_centroids"),
    ],
)
def test_a_learners_bug_can_be_watched(move, words):
    assert words in explore.my_kmeans_steps(solutions.assign_clusters, move, step=2).caption
