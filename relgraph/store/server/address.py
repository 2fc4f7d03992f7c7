"""Where a workspace's graph is: on the server that NEO4J_URI names, else on its own."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlsplit

from relgraph.errors import RelgraphError
from relgraph.store.server.configuration import HOST
from relgraph.store.server.lifecycle import Launch, Server

DEFAULT_USER = "neo4j"
USUAL_BROWSER_PORT = 7474


@dataclass(frozen=True)
class Address:
    bolt_url: str
    browser_url: str  # it has a query string already: add "&cmd=edit&arg=..." to fill the editor
    username: str
    password: str = field(repr=False)
    password_file: Path | None = None  # only the workspace's own server has one
    database: str | None = None  # None for the server's default

    def describe(self) -> str:
        """Say how to log in, without the password."""
        return (
            f"Browser:  {self.browser_url}\n"
            f"Bolt:     {self.bolt_url}\n"
            f"User:     {self.username}\n"
            f"Password: in {self.password_file or '$NEO4J_PASSWORD'}"
        )


def find_address(home: Path) -> Address | None:
    """Return where the graph is, or None if the workspace's server is down. Starts nothing."""
    if external := external_address():
        return external
    server = Server(home)
    launch = server.running()
    return own_address(server, launch) if launch else None


def own_address(server: Server, launch: Launch) -> Address:
    try:
        password = server.password_file.read_text("utf-8").strip()
    except FileNotFoundError:
        raise RelgraphError(
            f"{server.password_file} is missing. Run `relgraph db stop`; "
            "the next start makes a new password and keeps the graph."
        ) from None
    bolt_url = f"bolt://{HOST}:{launch.bolt_port}"
    browser_url = f"http://{HOST}:{launch.http_port}/browser/?dbms={bolt_url}"
    return Address(bolt_url, browser_url, DEFAULT_USER, password, server.password_file)


def external_address() -> Address | None:
    """Return the server that the NEO4J_ variables name, if they name one."""
    uri = os.environ.get("NEO4J_URI", "").strip()
    if not uri:
        return None
    if "@" in uri:  # the URI appears in messages
        raise RelgraphError(
            "NEO4J_URI must hold no user or password. Use NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    try:
        parts = urlsplit(uri)
        host = parts.netloc.removesuffix(f":{parts.port}")
    except ValueError:
        host = ""
    if not host or not uri.lower().startswith(("bolt", "neo4j")):
        raise RelgraphError(f"NEO4J_URI is {uri!r}. Write it as in bolt://HOST:7687.")
    browser = os.environ.get("NEO4J_BROWSER_URL") or f"http://{host}:{USUAL_BROWSER_PORT}/browser/"
    return Address(
        bolt_url=uri,
        browser_url=f"{browser}?dbms={quote(uri, safe=':/')}",
        username=os.environ.get("NEO4J_USERNAME") or DEFAULT_USER,
        password=os.environ.get("NEO4J_PASSWORD", ""),
        database=os.environ.get("NEO4J_DATABASE") or None,
    )
