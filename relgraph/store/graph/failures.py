"""Put the errors of the Neo4j driver and server in one line, with the remedy."""

from neo4j import exceptions

from relgraph.store.server.address import Address
from relgraph.store.server.lifecycle import disk_is_full


def is_size_limit(error: Exception) -> bool:
    """Aura's code for this is that of any failed hook, so only the words tell."""
    return isinstance(error, exceptions.Neo4jError) and "logical size limit" in (
        error.message or ""
    )


def explain(error: Exception, address: Address) -> str:
    code, text = _code_and_text(error)
    own = address.password_file is not None
    server = f"Neo4j at {address.bolt_url}"
    broken = code.endswith("DatabaseUnavailable") or code.startswith("Neo.DatabaseError")
    restart = "run `relgraph db stop`" if own else "restart it"

    if broken and address.password_file and disk_is_full(address.password_file.parent):
        return f"The disk is full. Free some space, {restart} and try again."
    if "No space left" in text or code.endswith("OutOfDiskSpace"):
        return f"The disk of {server} is full. Free some space, {restart} and try again."
    if code.endswith(("Unauthorized", "AuthenticationRateLimit")):
        return _refused_login(address)
    if code.endswith("DatabaseNotFound") and not own:
        return f"{server} has no database {address.database!r}. Check NEO4J_DATABASE."
    if is_size_limit(error):
        return (
            f"{server} is full: {text.partition(' (')[0]}. If it holds all of WordNet, "
            "`relgraph load wordnet --needed` makes room; else use a larger server."
        )
    if "OutOfMemory" in code:
        remedy = "Run `relgraph db stop`, then set RELGRAPH_HEAP higher, as in 4g."
        return f"{server} ran out of memory. {remedy if own else 'Give it a larger heap.'}"
    if isinstance(error, exceptions.ConfigurationError):
        return f"NEO4J_URI cannot be used: {text}"
    if isinstance(error, exceptions.ServiceUnavailable | exceptions.SessionExpired):
        return _no_answer(address)
    first_line = text.strip().partition("\n")[0]
    if broken:
        return f"Neo4j failed: {first_line} Check for a full disk, then {restart}."
    return f"Neo4j: {first_line}"


def _code_and_text(error: Exception) -> tuple[str, str]:
    if isinstance(error, exceptions.Neo4jError):
        return error.code or "", error.message or ""
    return "", str(error)


def _refused_login(address: Address) -> str:
    server = f"Neo4j at {address.bolt_url}"
    if address.password_file:
        return (
            f"{server} refuses the password in {address.password_file}. For a new one, "
            "delete that file and run `relgraph db stop`; the graph is kept."
        )
    return (
        f"{server} refuses the password of user {address.username!r}. "
        "Check NEO4J_USERNAME and NEO4J_PASSWORD."
    )


def _no_answer(address: Address) -> str:
    server = f"Neo4j at {address.bolt_url}"
    if address.password_file:
        return f"{server} stopped answering. Run the command again to restart it."
    return f"Cannot reach {server}. Start it, or check NEO4J_URI; unset, relgraph runs its own."
