"""Explorers' controls in real JupyterLab, beside `interact` with pyplot; and the rate of a drag.

The time runs from a key press until the new picture is in the page. A key is pressed every 0.3 s,
or as soon after that as the last picture has come, and nothing waits for the page to go idle.
Both sides compute and draw the same scene, each in a kernel of its own. A control is only ever
moved to a value that it has not had. Our explorers prepare the values that are one key away, so a
"click" is timed too, on a value that is not prepared, against `interact`'s jump to the end.
"""

import argparse
import inspect
import tempfile
import time
from pathlib import Path

import ipywidgets
import nbformat
import numpy as np

from tests.browser import driving
from tests.explorers.openers import OPENERS, open_explorer, solutions_for

PACE, PRESSES, MAIN, JUMP, CLICK = 0.3, 3, "step", "jump", "click"
# One from most lessons, with those whose settings take the most work.
SAMPLE = (
    *("01-kmeans_steps", "02-gain_from_restarts", "02-swaps", "03-elbow_curve", "04-turn_the_line"),
    *("05-pipeline", "06-choose", "07-error_against_bytes", "08-digit_map", "09-speed"),
)
DRAGGED = "01-kmeans_steps", "04-turn_the_line"

STOPWATCH = """(cell, ours) => {
    window.lap = new Promise((done) => {
        let start;
        for (const type of ["keydown", "input"])
            addEventListener(type, () => start ??= performance.now(), {capture: true, once: true});
        const picture = () => ours
            ? cell.querySelector(".explorer-pictures").dataset.frame : cell.querySelector("img");
        const before = picture();
        const watcher = new MutationObserver(async () => {
            const now = picture();
            if (!now || now === before) return;
            watcher.disconnect();
            if (!ours) await now.decode();
            done(performance.now() - start);
        });
        watcher.observe(cell, {subtree: true, childList: true, attributes: true});
        setTimeout(() => done(null), 20000);
    });
}"""
# One move on each screen frame, as a browser passes on a real mouse's. Playwright's own moves each
# wait for the page, which would time Playwright.
CIRCLE = """async (canvas, [x, y, radius]) => {
    const pictures = canvas.closest(".explorer-pictures");
    let [count, last] = [0, pictures.dataset.frame];
    const start = performance.now();
    while (performance.now() - start < 4000) {
        await new Promise(requestAnimationFrame);
        count += pictures.dataset.frame !== last;
        last = pictures.dataset.frame;
        const turn = (performance.now() - start) / 200;
        const [clientX, clientY] = [x + radius * Math.cos(turn), y + radius * Math.sin(turn)];
        const move = {clientX, clientY, isPrimary: true, bubbles: true};
        canvas.dispatchEvent(new PointerEvent("pointermove", move));
    }
    return count / 4;
}"""


def controls_of(explorer):
    """Each control that arrow keys move, by name: its description, and its value in the page."""
    state = explorer.state
    main = {"kind": "slider", "low": 0, "high": len(explorer.scene.steps) - 1, "step": 1}
    settings = {c["name"]: (c, state["values"][c["name"]]) for c in state["controls"]}
    every = {MAIN: (main, explorer.step), **settings}
    return {name: pair for name, pair in every.items() if pair[0]["kind"] != "points"}


def span(control):
    if control["kind"] == "slider":
        return control["low"], control["high"], control["step"]
    return 0, len(control["options"]) - 1, 1


def as_ipywidget(control, value):
    if control["kind"] == "switch":
        return ipywidgets.Checkbox(value)
    low, high, step = span(control)
    if control["kind"] == "menu":
        return ipywidgets.Dropdown(options=range(high + 1), value=value)
    kind = ipywidgets.IntSlider if isinstance(value, int) else ipywidgets.FloatSlider
    return kind(value, min=low, max=high, step=step)


def with_interact(name):
    """The usual way: ipywidgets' `interact`, and a new pyplot figure for every change."""
    import matplotlib.pyplot as plt

    ours, build = open_explorer(name), inspect.unwrap(OPENERS[name])
    last = {"settings": {}, "scene": None}

    def show(step, **values):
        settings = {key: ours.controls[key].from_page(value) for key, value in values.items()}
        if settings != last["settings"] or not last["scene"]:
            last.update(settings=settings, scene=build(**solutions_for(OPENERS[name]), **settings))
        scene = last["scene"]
        widths = [panel.width for panel in scene.panels]
        _, (axes,) = plt.subplots(
            1, len(widths), figsize=(8.8, 3.8), width_ratios=widths, squeeze=False
        )
        for ax, panel, (xlim, ylim) in zip(axes, scene.panels, scene.limits, strict=True):
            ax.set(title=panel.title, xlabel=panel.x.label, ylabel=panel.y.label)
            ax.set(xlim=xlim, ylim=ylim)
            ax.set(xscale="log" if panel.x.log else "linear")
            ax.set(yscale="log" if panel.y.log else "linear")
            ax.axison = not panel.bare
            for key in panel.legend:
                ax.plot([], [], label=key.label, **key.look)
            if panel.legend:
                ax.legend(loc="upper right")
        if scene.background:
            scene.background(*axes)
        scene.draw(min(step, len(scene.steps) - 1), *axes)
        plt.show()

    ipywidgets.interact(show, **{k: as_ipywidget(*pair) for k, pair in controls_of(ours).items()})


def keys_for(control, value):
    """Key presses that take a control to values it has not had."""
    if control["kind"] == "switch":
        return ["Space"]
    low, high, step = span(control)
    below, above = round((value - low) / step), round((high - value) / step)
    up, down = ("Down", "Up") if control["kind"] == "menu" else ("Right", "Left")
    return [f"Arrow{up if above >= below else down}"] * min(PRESSES, max(above, below))


def jump_for(control, value):
    """The key to a slider's other end, if that is more than a notch from where the arrows stop."""
    if control["kind"] not in ("slider", "scale"):
        return None
    low, high, step = span(control)
    below, above = round((value - low) / step), round((high - value) / step)
    if max(below, above) > PRESSES + 1:
        return "End" if above >= below else "Home"
    return None


def click_for(control, value):
    """A value between where the arrows stop and the end, and next to neither, if there is one."""
    low, high, step = span(control)
    below, above = round((value - low) / step), round((high - value) / step)
    if max(below, above) < PRESSES + 4:
        return None
    notches = (PRESSES + max(below, above)) // 2
    return round(value + notches * step * (1 if above >= below else -1), 10)


def median_ms(cell, handle, keys, ours):
    if not ours:  # or JupyterLab takes the keys
        handle.evaluate("handle => handle.dataset.lmSuppressShortcuts = 'true'")
    handle.focus()
    laps, pressed = [], time.perf_counter()
    for key in keys:
        cell.evaluate(STOPWATCH, ours)
        time.sleep(max(0, pressed + PACE - time.perf_counter()))
        pressed = time.perf_counter()
        cell.page.keyboard.press(key) if isinstance(key, str) else handle.fill(f"{key:g}")
        laps.append(cell.page.evaluate("window.lap"))
        if laps[-1] is None:
            raise RuntimeError(f"The picture did not change: {handle}")
    return np.median(laps)


def time_controls(cell, controls, ours):
    cell.locator("[data-frame]" if ours else "img").wait_for(state="attached")
    cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
    for name, (control, value) in controls.items():
        if not ours:
            label = cell.page.get_by_text(name, exact=True)
            box = cell.locator(".widget-interact > *", has=label)
        else:
            box = cell.locator(".explorer-steps" if name == MAIN else f"[data-name='{name}']")
        handle = box.locator(".noUi-handle, select, input").first
        yield name, median_ms(cell, handle, keys_for(control, value), ours)
        if name != MAIN and (key := jump_for(control, value)):
            yield f"{name}, {JUMP}", median_ms(cell, handle, [key], ours)
            if ours and (spot := click_for(control, value)) is not None:
                yield f"{name}, {CLICK}", median_ms(cell, handle, [spot], ours)


def drag_rate(cell):
    """Screen frames a second that have a new picture, while the pointer circles the first plot."""
    cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
    canvas, mouse = cell.locator("canvas").first, cell.page.mouse
    box = canvas.bounding_box()
    x, y, radius = box["x"] + 250, box["y"] + 140, 100
    mouse.move(x + radius, y)
    mouse.down()
    rate = canvas.evaluate(CIRCLE, [x, y, radius])
    mouse.up()
    return rate


def time_side(browser, address, folder, controls, ours):
    """Milliseconds by explorer and control and, for our side, the rates of drags."""
    call, dragged = ("open_explorer", DRAGGED) if ours else ("with_interact", ())
    cells = [f"{call}({name!r})" for name in (*controls, *dragged)]
    cells.insert(0, f"from tests.benchmarks.sliders import {call}")
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    path = folder / f"{min(controls)}-{call}.ipynb"
    nbformat.write(notebook, path)
    with browser.new_page(viewport={"width": 1400, "height": 900}) as page:
        driving.open_notebook(page, address, path.name)
        driving.run_all(page)
        cell = page.locator(".jp-CodeCell").nth
        times = {
            (name, control): ms
            for number, name in enumerate(controls, 1)
            for control, ms in time_controls(cell(number), controls[name], ours)
        }
        return times, {n: drag_rate(cell(i)) for i, n in enumerate(dragged, len(controls) + 1)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", default=SAMPLE, help="01, 01-kmeans_steps, or all")
    only = tuple(parser.parse_args().only)
    names = [name for name in OPENERS if only == ("all",) or name.startswith(only)]
    results = {MAIN: [], "setting": [], JUMP: [], CLICK: []}
    print("| Explorer | Control | Ours (ms) | interact (ms) | Ratio |\n" + "|---" * 5 + "|")
    with (
        tempfile.TemporaryDirectory() as folder,
        driving.jupyterlab(folder) as address,
        driving.chromium() as browser,
    ):
        for first in range(0, len(names), 10):  # about as many as a lesson holds
            controls = {n: controls_of(open_explorer(n)) for n in names[first : first + 10]}
            ours, rates = time_side(browser, address, Path(folder), controls, True)
            theirs, _ = time_side(browser, address, Path(folder), controls, False)
            for (name, control), ms in ours.items():
                other = theirs[name, control.replace(f", {CLICK}", f", {JUMP}")]
                kind = MAIN if control == MAIN else control.partition(", ")[2] or "setting"
                results[kind].append((ms, other, other / ms))
                print(f"| {name} | {control} | {ms:.1f} | {other:.0f} | {other / ms:.1f}× |")
    for kind, rows in results.items():
        if rows:
            (ms, other, ratio), lowest = np.median(rows, axis=0), min(row[2] for row in rows)
            print(
                f"{kind.title()} ({len(rows)}): median {ms:.1f} ms against {other:.0f} ms; "
                f"median ratio {ratio:.1f}×, lowest {lowest:.1f}×."
            )
    for name, rate in rates.items():
        print(f"Dragging in {name}: {rate:.0f} pictures a second.")


if __name__ == "__main__":
    main()
