"""The explorer: controls and a main slider around a function from settings to a scene."""

import contextlib
import functools
import inspect
import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from helpers.explorers.controls import Control
from helpers.figures.painters import browser, has_matplotlib
from helpers.figures.scene import Pointer, Scene
from helpers.figures.still import saved_picture
from helpers.files import FilePath, as_path, write_new
from helpers.widget import Buffers, Json, Widget, bundle

Build = Callable[..., Scene]

FORMATS = ("gif", "png", "svg")
_VIEW = Path(__file__).with_name("view")
_BATCH_SECONDS = 0.008  # frames go ahead in small batches, so that no setting waits behind them


def explorer(
    step_label: str, /, **controls: Control
) -> Callable[[Build], Callable[..., "Explorer"]]:
    """Turn a function that builds a scene into one that opens an explorer.

    Each keyword gives a control to the parameter of that name. The function's defaults are the
    first settings, unless the caller gives others, or a first `step`.
    """

    def decorate(build: Build) -> Callable[..., Explorer]:
        signature = inspect.signature(build)

        @functools.wraps(build)
        def open_explorer(*arguments: Any, step: int | None = None, **named: Any) -> Explorer:
            try:
                bound = signature.bind(*arguments, **named)
            except TypeError as error:
                takes = ", ".join([*signature.parameters, "step"])
                raise ValueError(f"{build.__name__} takes {takes}, but {error}.") from None
            bound.apply_defaults()
            return Explorer(build, step_label, controls, bound.arguments, step)

        vars(open_explorer)["controls"] = controls  # how tests and benchmarks find the explorers
        return open_explorer

    return decorate


class Film:
    """A scene and its frames, in the form that the page paints. Each is made once, when needed."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.id = scene, os.urandom(6).hex()
        self.frame = functools.cache(functools.partial(browser.encode_frame, scene))

    @functools.cached_property
    def description(self) -> Json:
        scene = self.scene
        return browser.encode_scene(scene, scene.start % len(scene.steps)) | {
            "id": self.id,
            "steps": [*map(str, scene.steps)],
            "seconds": scene.seconds_per_step,
            "draggable": list(scene.pointable) if scene.on_drag else [],
            "hoverable": list(scene.pointable) if scene.on_hover else [],
        }


class Explorer(Widget):
    """Shows live in a page, and as a still picture where no Python runs.

    view/types.d.ts describes the state, and the requests that the page sends.
    """

    script = bundle(
        *browser.MODULES,
        *(_VIEW / f"{n}.js" for n in ("download", "keys", "link", "controls", "view")),
    )
    styles = browser.STYLES + (_VIEW / "view.css").read_text(encoding="utf-8")

    def __init__(
        self,
        build: Build,
        step_label: str,
        controls: Mapping[str, Control],
        arguments: Mapping[str, Any],
        step: int | None = None,
    ) -> None:
        super().__init__()
        self.name, self.step_label, self.controls = build.__name__, step_label, dict(controls)
        self.watchers: list[Callable[[], None]] = []  # called when a setting or the step changes
        parameters = inspect.signature(build).parameters
        self._defaults = {
            name: parameters[name].default for name in controls if controls[name].reset_by
        }
        fixed = {name: value for name, value in arguments.items() if name not in controls}
        self._films = functools.lru_cache(16)(lambda **settings: Film(build(**fixed, **settings)))
        self._drag: tuple[str, Scene, int] | None = None
        self._formats = FORMATS if has_matplotlib() else ()
        self.step = 0
        self._settings = self._checked(self._adopt({name: arguments[name] for name in controls}))
        film = self._films(**self._settings)
        self._show(film, _position(film.scene.start if step is None else step, film.scene))

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self._settings)

    @property
    def scene(self) -> Scene:
        return self._film.scene

    @property
    def caption(self) -> str:
        """What the picture shows now."""
        return str(self._film.frame(self.step)["caption"])

    def set(self, step: int | None = None, **settings: Any) -> None:
        """Move controls from code, as in `set(K=4, step=-1)`."""
        controls = self.controls
        try:
            wanted = self._with(self._checked(self._adopt(settings)))
            film = self._films(**wanted)
            position = self._same_step(film.scene) if step is None else _position(step, film.scene)
        except BaseException:
            self.controls = controls
            raise
        self._settings = wanted
        self._show(film, position)

    def refresh(self) -> None:
        """Build the scene again, because the data behind it has changed."""
        self._films.cache_clear()
        self.set(self._films(**self._settings).scene.start)

    def save(self, path: FilePath) -> Path:
        """Write the whole run as a .gif, or this frame as a .png or .svg. Never overwrites."""
        path = as_path(path)
        format = path.suffix.lower().removeprefix(".")
        if format not in FORMATS:
            raise ValueError(f"The name {path.name} must end in .gif, .png or .svg.")
        if path.exists():
            raise ValueError(f"{path} already exists. Choose another name, or delete it first.")
        if not path.parent.is_dir():
            raise ValueError(f"There is no folder {path.parent}.")
        return write_new(path, self._export(format))

    def recording(self) -> Json:
        """A state that holds every step's frame, so that a page can step with no Python."""
        frames = [self._film.frame(step) for step in range(len(self.scene.steps))]
        drawn = any("panels" in frame for frame in frames)
        return self.state | {"frames": frames, "formats": [], "needs_matplotlib": drawn}

    def fallback(self) -> tuple[Json, Json]:
        return saved_picture(self.scene, self.step, self.caption)

    def __repr__(self) -> str:
        return f"[{self.step_label}: {self.scene.steps[self.step]}] {self.caption}"

    def receive(self, message: Json, buffers: Buffers = ()) -> None:
        """Every request gets one reply, since the page sends the next only after that."""
        reply: Json = {"to": message["id"]}
        files = []
        try:
            if message["scene"] == self._film.id and message["step"] != self.step:
                self.step = _position(message["step"], self.scene)
                self.state = self.state | {"step": self.step}  # for a view that opens later
                self._tell_watchers()
            match message["kind"]:
                case "frames" if message["scene"] == self._film.id:
                    reply |= {"scene": self._film.id, "frames": self._frames(message["steps"])}
                case "set":
                    self._set_from_page(message["values"], message.get("goTo"))
                case "pointer":
                    self._point(message["panel"], message["path"], message.get("drag"))
                case "prepare":
                    reply["preview"] = self._preview(message["name"], message["known"])
                case "save":
                    files = [self._export(message["format"])]
        except Exception as error:  # Jupyter would hide it
            plain = type(error) is ValueError
            reply["error"] = str(error) if plain else f"{type(error).__name__}: {error}"
        finally:
            self.send(reply, files)

    def _adopt(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        values, controls = dict(settings), dict(self.controls)
        for name in values.keys() & controls.keys():
            controls[name], values[name] = controls[name].adopt(values[name])
        self.controls = controls
        return values

    def _checked(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        for name, value in settings.items():
            if name not in self.controls:
                known = ", ".join([*self.controls, "step"])
                raise ValueError(f"{self.name} has no setting {name}. It has {known}.")
            if not self.controls[name].allows(value):
                choices = self.controls[name].choices()
                raise ValueError(f"{name} must be {choices}, not {value!r:.80}.")
        controls = self.controls
        return {n: controls[n].from_page(controls[n].to_page(settings[n])) for n in settings}

    def _with(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """All the settings, after these changes and the resets that follow from them."""
        resets = {
            name: default
            for name, default in self._defaults.items()
            if not changes.keys().isdisjoint(self.controls[name].reset_by)
        }
        return self._settings | resets | dict(changes)

    def _same_step(self, scene: Scene) -> int:
        """Stay at this step in a new scene, or at the end if that is where the reader was."""
        last = len(scene.steps) - 1
        return last if 0 < self.step == len(self.scene.steps) - 1 else min(self.step, last)

    def _show(self, film: Film, step: int) -> None:
        state = {
            "name": self.name,
            "label": self.step_label,
            "controls": [
                {"name": name, "label": control.label, **control.describe()}
                for name, control in self.controls.items()
            ],
            "values": {n: self.controls[n].to_page(v) for n, v in self._settings.items()},
            "frames": {str(step): film.frame(step)},
            "scene": film.description,
            "step": step,
            "formats": list(self._formats),
            "turn": self.state.get("turn", -1) + 1,
        }
        self._film, self.step = film, step
        self.show(state)
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _frames(self, steps: Sequence[int]) -> Json:
        frames, until = {}, time.perf_counter() + _BATCH_SECONDS
        for step in steps:
            frames[str(step)] = self._film.frame(step)
            if time.perf_counter() > until:
                break
        return frames

    def _set_from_page(self, values: Json, step: int | None) -> None:
        changes = {name: self.controls[name].from_page(value) for name, value in values.items()}
        # Kept even if no scene can be built from them, since the page's controls show them.
        self._settings = self._with(self._checked(changes))
        film = self._films(**self._settings)
        last = len(film.scene.steps) - 1
        self._show(film, self._same_step(film.scene) if step is None else min(step, last))

    def _preview(self, name: str, known: Sequence[Any]) -> Json | None:
        """The picture for one more of a control's next values, for the page to show at once."""
        control = self.controls[name]
        for value in control.likely_next(self._settings[name]):
            if value == self._settings[name] or control.to_page(value) in known:
                continue
            with contextlib.suppress(Exception):  # it will show if the reader does choose this
                film = self._films(**self._with({name: value}))
                step = self._same_step(film.scene)
                picture = {"scene": film.description, "step": step, "frame": film.frame(step)}
                return {"value": control.to_page(value), **picture}
        return None

    def _point(self, panel: int, path: list[list[float]], drag: str | None) -> None:
        scene, step = self.scene, self.step
        if drag:
            # A whole drag is handled by the scene that it began on, so it keeps hold of one thing.
            if not self._drag or self._drag[0] != drag:
                self._drag = drag, scene, step
            _, scene, step = self._drag
        gesture = scene.on_drag if drag else scene.on_hover
        places = tuple(scene.locate(panel, *spot) for spot in path)
        pointer = Pointer(panel, places[-1], places[0], step, places if len(places) > 1 else ())
        if changes := dict(gesture(pointer) if gesture else {}):
            new_step = changes.pop("step", None)
            settings = {name: self.controls[name].nearest(value) for name, value in changes.items()}
            self.set(None if new_step is None else int(new_step), **settings)

    def _export(self, format: str) -> bytes:
        if not self._formats:
            raise ValueError("Saving from code needs Matplotlib. Use the PNG or the SVG button.")
        from helpers.figures.painters import matplotlib

        return matplotlib.export(self.scene, self.step, format)


def _position(step: int, scene: Scene) -> int:
    count = len(scene.steps)
    if step not in range(-count, count):
        raise ValueError(f"step must be a whole number from 0 to {count - 1}, or -1 for the last.")
    return int(step) % count
