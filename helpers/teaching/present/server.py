"""Serve the lessons' screens with Voilà, which keeps their explorers live."""

import functools
import secrets
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from nbformat.v4 import new_code_cell, new_notebook
from tornado.web import HTTPError
from traitlets.config import Config
from voila.app import Voila

from helpers import lessons
from helpers.connection import QuickConnection
from helpers.teaching import rendering
from helpers.teaching.present.screens import make_screens


class _Projector(Voila):
    browse = True
    first = ""  # the lesson to open; with none, the menu

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("templates")))
        self.static_paths.append(str(rendering.MATH_FONT.parent))

    def launch_browser(self) -> None:
        """Voilà calls this once it has a port. Its own version leaves the token out."""
        lesson = {"lesson": self.first} if self.first else {}
        address = f"{self.connection_url}?{urlencode(lesson | {'token': self.token})}"
        print(f"If no browser opens, go to {address}\nPress Ctrl+C to stop.", flush=True)
        if self.browse:
            # By way of a private file, since other users can read a program's arguments.
            door = Path(self.connection_dir, "open.html")
            door.write_text(f'<meta http-equiv="refresh" content="0;url={address}">', "utf-8")
            threading.Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()


def present(path: Path | None, port: int, browse: bool) -> None:
    """Serve to this computer only, behind a token, whatever Voilà's own settings say."""
    if port not in range(1, 65_000):
        raise ValueError(f"The port must be from 1 to 64999, not {port}.")
    menu = _menu(path)
    projector = _Projector(
        config=_settings(menu),
        config_file_paths=[],
        notebook_path=str(lessons.lesson_paths()[0]),  # `_chosen` takes its place
        ip="127.0.0.1",
        port=port,
        token=secrets.token_hex(24),
        tornado_settings={"allow_remote_access": False, "ws_ping_interval": 0},
        kernel_websocket_connection_class=QuickConnection,
        log_level="ERROR",
    )
    projector.browse = browse
    projector.first = path.stem if path and path.is_file() else ""
    projector.initialize([])
    projector.start()


def _menu(path: Path | None) -> dict[str, Path]:
    """The course, and the numbered lessons in or beside `path`, which replace their namesakes."""
    paths = lessons.lesson_paths()
    if path and path.is_dir():
        paths += lessons.lesson_paths(path)
    elif path:
        rendering.read_notebook(path)
        paths += [*lessons.lesson_paths(path.parent), path]
    return {each.stem: each.resolve() for each in paths}


def _settings(menu: dict[str, Path]) -> Config:
    settings = Config()
    settings.VoilaConfiguration.update(
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_denylist=["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"],
        file_allowlist=[],  # Voilà would hand out the folder's pictures with no token
        prelaunch_hook=functools.partial(_chosen, menu),
        resources={"menu": {name: _title(path) for name, path in menu.items()}},
        show_tracebacks=True,
    )
    settings.KernelManager.transport_encryption = "auto"
    settings.VoilaExecutor.allow_errors = True  # one broken cell must not end the class
    settings.VoilaExporter.filters = {
        "screens": lambda cells, name: make_screens(cells, menu[name].parent)
    }
    return settings


def _title(path: Path) -> str:
    try:
        return lessons.title(rendering.read_notebook(path)) or path.stem
    except ValueError:  # it says why when it is chosen
        return path.stem


def _chosen(menu: dict[str, Path], request: Any, notebook: Any, cwd: str) -> Any:
    """The notebook that the address asks for. One with no name stands for the menu."""
    _ = request.xsrf_token  # sets the cookie that a closing page needs to stop its kernel
    name = request.get_argument("lesson", "", strip=False)
    chosen = new_notebook()
    if name in menu:
        try:
            cells = rendering.read_notebook(menu[name]).cells
        except ValueError as error:
            raise HTTPError(400, "%s", error) from None
        # A teacher's notebook runs beside its data. Ours read and save where the command was typed.
        folder = Path.cwd() if menu[name].parent == lessons.FOLDER.resolve() else menu[name].parent
        chosen.cells = [new_code_cell(f"import os, helpers\nos.chdir({str(folder)!r})"), *cells]
        chosen.metadata.lesson = name
    chosen.metadata.kernelspec = notebook.metadata.kernelspec
    return chosen
