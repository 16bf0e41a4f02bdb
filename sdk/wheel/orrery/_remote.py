"""A session in another process, over HTTP."""

import http.client
import json
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from orrery._driven import Driven
from orrery._errors import EngineError, result_of
from orrery._json import encode
from orrery._places import StrPath

_START_ONE = "Start it with 'orrery run DIR --serve', 'orrery serve DIR' or the editor."


class RemoteWorld(Driven):
    """The main world of a running session. Each command is a method. It is for one thread."""

    def __init__(self, url: str, token: str, *, editor_game: bool = False) -> None:
        """With `editor_game`, it is the game that an editor is playing."""
        self._shared: dict[str, Any] = {}
        self._url, self._editor_game = url, editor_game
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def _send(self, method: str, params: dict[str, Any]) -> Any:
        if self._editor_game:
            method, params = "editor.game", {"method": method, "params": {**params, "whole": True}}
        body = encode({**params, "whole": True})
        connection = http.client.HTTPConnection(urlsplit(self._url).netloc)
        try:
            connection.request("POST", f"/v1/{quote(method)}", body, self._headers)
            reply = json.load(connection.getresponse())
        except (OSError, http.client.HTTPException, ValueError) as error:
            raise EngineError("no_session", f"{self._url} does not answer", _START_ONE) from error
        finally:
            connection.close()
        return result_of(reply)


def connect(project: StrPath, *, editor_game: bool = False) -> RemoteWorld:
    """Joins the session that has a project open."""
    path = Path(project).expanduser() / ".orrery/local/session.json"
    try:
        # As in the engine: a downloaded project cannot send its user to another address.
        if path.stat().st_mode & 0o077:
            raise PermissionError(path)
        session = json.loads(path.read_text())
        return RemoteWorld(session["url"], session["token"], editor_game=editor_game)
    except (OSError, ValueError, KeyError) as error:
        raise EngineError("no_session", f"no session has {project} open", _START_ONE) from error
