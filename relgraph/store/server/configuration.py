"""The configuration of a workspace's own Neo4j."""

import json
from pathlib import Path

from relgraph import cypher

HOST = "127.0.0.1"
BROWSER_STYLE = cypher.FOLDER / "style.json"

SETTINGS = {
    "server.default_listen_address": HOST,
    "server.default_advertised_address": HOST,
    "server.memory.pagecache.size": "512m",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.size": "64m",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",  # else a stop takes 10 s
}


def serving(http_port: int, bolt_port: int) -> dict[str, str]:
    """Return the settings that serve Bolt and Browser on these ports."""
    # Even with telemetry off, Browser asks outside hosts for scripts and fonts.
    policy = (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'; "
        f"connect-src 'self' data: blob: ws://{HOST}:{bolt_port} ws://localhost:{bolt_port} "
        f"http://{HOST}:{bolt_port}"
    )
    settings = {"dbms.security.http_static_content_security_policy_header": policy}
    for connector, port in [("http", http_port), ("bolt", bolt_port)]:
        settings[f"server.{connector}.listen_address"] = f"{HOST}:{port}"
        settings[f"server.{connector}.advertised_address"] = f"{HOST}:{port}"
    style = json.dumps(json.loads(BROWSER_STYLE.read_text("utf-8")))
    # Left to itself, Browser adds every edge between a result's nodes, the implied ones too.
    # The favourites read `limit`, and a parameter that is not set is an error.
    settings["browser.post_connect_cmd"] = (
        f"style {style}; param limit => null; config autoComplete: false"
    )
    return settings


def write_settings(folder: Path, further: dict[str, str]) -> None:
    """Write the neo4j.conf of the server at `folder`."""
    lines = [f"{name}={value}\n" for name, value in (SETTINGS | further).items()]
    text = "# relgraph writes this file at every start.\n" + "".join(lines)
    (folder / "conf").mkdir(parents=True, exist_ok=True)
    (folder / "conf" / "neo4j.conf").write_text(text.replace("\\", "\\\\"), "utf-8")


def browser_captions() -> dict[str, str]:
    """Return, by label, the property that Neo4j Browser shows on a node."""
    style = json.loads(BROWSER_STYLE.read_text("utf-8"))
    return {
        selector.removeprefix("node."): look["caption"].strip("{}")
        for selector, look in style.items()
        if selector.startswith("node.")
    }
