"""JupyterLab, set up for the lessons."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from helpers import lessons

# A pop-up that offers news, and the menu that comes with the teaching tools.
_DISTRACTIONS = ("@jupyterlab/apputils-extension:announcements", "@jupyter/nbgrader")


def before_save(model: dict[str, Any], **context: Any) -> None:
    if model["type"] == "notebook":
        lessons.keep_stills(model["content"])


def _without_distractions(handler: Any, page: dict[str, Any]) -> dict[str, Any]:
    return page | {"disabledExtensions": [*page["disabledExtensions"], *_DISTRACTIONS]}


def start_jupyterlab(folder: Path, options: Sequence[str] = ()) -> None:
    """Serve `folder` to this computer only, behind a token, whatever Jupyter's own settings say."""
    from jupyterlab.labapp import LabApp

    # Only what the lessons use. The teaching tools' extensions would greet a learner with errors.
    LabApp.serverapp_config["jpserver_extensions"] = {"jupyter_server_terminals": True}
    token = secrets.token_hex(24)
    page = f"/lab/tree/{lessons.lesson_paths()[0].name}"
    returning = (folder / ".ipynb_checkpoints").exists()  # then JupyterLab restores their tabs
    server = LabApp.initialize_server(
        argv=[
            "--ServerApp.ip=127.0.0.1",
            f"--IdentityProvider.token={token}",
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url={'/lab' if returning else page}",
            f"--ContentsManager.pre_save_hook={__name__}.before_save",
            "--ServerApp.allow_root=True",
            "--ServerApp.kernel_websocket_connection_class=helpers.connection.QuickConnection",
            "--MappingKernelManager.transport_encryption=auto",
            "--ServerApp.log_level=ERROR",
            "--LabApp.log_level=ERROR",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
    )
    server.web_app.settings["page_config_hook"] = _without_distractions
    address = f"{server.connection_url.rstrip('/')}{server.default_url}?token={token}"
    greeting = f"If no browser opens, go to {address}\nPress Ctrl+C twice to stop."
    server.io_loop.add_callback(print, greeting, flush=True)  # by then the server is listening
    server.start()
