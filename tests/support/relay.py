"""A relay in front of a real Neo4j, which behaves as hosted servers do."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

COMMIT, ROLLBACK = b"\x00\x02\xb0\x12\x00\x00", b"\x00\x02\xb0\x13\x00\x00"
FULL = {
    "code": "Neo.ClientError.Transaction.TransactionHookFailed",
    "message": "You have exceeded the logical size limit of 200000 nodes in your database "
    "(attempt to add 2000 nodes would reach 200726 nodes). Please consider upgrading.",
}


class Relay:
    """`at_commit(made_nodes)` decides each commit's fate: None, "before", "after" or "full".

    The connection is dropped before or after the server gets the commit; or the commit is refused.
    """

    def __init__(self, uri, at_commit):
        self._server = urlsplit(uri).hostname, urlsplit(uri).port
        self._at_commit = at_commit
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        _in_background(self._accept)

    def close(self):
        _hang_up(self._listener)

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            link = _Link(client, socket.create_connection(self._server), self._at_commit)
            _in_background(link.send_requests)
            _in_background(link.send_answers)


class _Link:
    def __init__(self, client, server, at_commit):
        self.client, self.server, self.at_commit = client, server, at_commit
        self.made_nodes, self.fate = False, None
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send_requests(self):
        while data := self.client.recv(1 << 16):
            if data == COMMIT:
                self.fate, self.made_nodes = self.at_commit(self.made_nodes), False
                if self.fate == "before":
                    break
                data = ROLLBACK if self.fate == "full" else data
            self.made_nodes &= data != ROLLBACK
            self.server.sendall(data)
        _hang_up(self.client, self.server)

    def send_answers(self):
        while (data := self.server.recv(1 << 16)) and self.fate != "after":
            self.made_nodes |= b"nodes-created" in data
            if self.fate == "full":
                data, self.fate = _failure(FULL), None
            self.client.sendall(data)
        _hang_up(self.client, self.server)


def _failure(error):
    """Bolt's FAILURE message, with the fields of both its old and its new form."""
    fields = error | {"neo4j_code": error["code"], "gql_status": "50N42", "description": "error"}
    texts = (text.encode() for pair in fields.items() for text in pair)
    message = bytes([0xB1, 0x7F, 0xA0 + len(fields)])
    message += b"".join(bytes([0xD0, len(text)]) + text for text in texts)
    return len(message).to_bytes(2, "big") + message + b"\x00\x00"


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()


def _in_background(work):
    def quietly():
        with suppress(OSError):
            work()

    threading.Thread(target=quietly, daemon=True).start()
