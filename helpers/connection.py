"""The line between a page and its kernel, for the servers that the course starts."""

import asyncio
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

BUSY_SECONDS = 0.3


class QuickConnection(ZMQChannelsWebsocketConnection):
    """Keeps the way clear for a widget's answers."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._held: dict[str, asyncio.TimerHandle] = {}

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)  # or TCP holds a second message for 40 ms
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """Pass on that the kernel is busy with a widget only if that lasts.

        JupyterLab repaints its bars and fetches a new icon for it, which costs more than a picture.
        """
        send = super().handle_outgoing_message
        _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
        if self.session.unpack(header)["msg_type"] == "status":
            cause, state = self.session.unpack(parent), self.session.unpack(content)
            if cause.get("msg_type") == "comm_msg" and state["execution_state"] == "busy":
                later = asyncio.get_running_loop().call_later
                self._held[cause["msg_id"]] = later(BUSY_SECONDS, send, stream, outgoing_msg)
                return
            if held := self._held.pop(cause.get("msg_id"), None):
                held.cancel()
        send(stream, outgoing_msg)
