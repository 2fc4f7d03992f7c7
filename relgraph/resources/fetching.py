"""Fetch files from a registry or its mirror, through the user's proxy, and check their sums."""

import hashlib
import os
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter, Retry

from relgraph.errors import RelgraphError

TIMEOUT_SECONDS = (10, 60)  # to connect, and between two pieces of the answer
CHUNK_BYTES = 1 << 16
# A busy registry is worth waiting for. One that cannot be reached is reported at once.
RETRY = Retry(
    total=3,
    connect=0,
    other=0,
    read=1,
    status_forcelist=(429, 502, 503, 504),
    backoff_factor=1,
    raise_on_status=False,
)


class DownloadError(RelgraphError):
    """A registry did not give the file that was asked for."""


@dataclass(frozen=True)
class Registry:
    name: str
    variable: str  # of the environment, to name a mirror

    @property
    def mirror(self) -> str | None:
        url = os.environ.get(self.variable, "").strip().rstrip("/")
        if url and not url.lower().startswith(("http://", "https://")):
            raise RelgraphError(f"{self.variable} is no URL. Write it as in https://HOST/PATH.")
        return url or None

    def failure(self, what: str, reason: str) -> DownloadError:
        """Word an error without the mirror's URL, which may hold a password."""
        if self.mirror:
            source, remedy = f"the mirror in {self.variable}", "Check that URL and the network."
        else:
            source, remedy = self.name, f"Check the network, or name a mirror in {self.variable}."
        return DownloadError(f"Cannot download {what} from {source}: {reason}. {remedy}")


class Fetcher(requests.Session):
    """Connections to one registry."""

    def __init__(self, registry: Registry) -> None:
        super().__init__()
        self._registry = registry
        for scheme in ("http://", "https://"):
            self.mount(scheme, _SystemTrust())

    def fetch(
        self, url: str, path: Path, sha256: str, advance: Callable[[float], None] = lambda _: None
    ) -> None:
        """Write `url` to `path`, and tell `advance` of the bytes as they come."""
        found = hashlib.sha256()
        try:
            with self.get(url, stream=True, timeout=TIMEOUT_SECONDS) as got, path.open("wb") as out:
                got.raise_for_status()
                for chunk in got.iter_content(CHUNK_BYTES):
                    out.write(chunk)
                    found.update(chunk)
                    advance(len(chunk))
        except requests.RequestException as error:
            raise self._registry.failure(path.name, _reason(error)) from error
        if found.hexdigest() != sha256:
            raise self._registry.failure(path.name, "it is damaged or altered (wrong SHA-256)")


class _SystemTrust(HTTPAdapter):
    """Trusts the system's certificates too, on these connections and no others in the process."""

    def __init__(self) -> None:
        super().__init__(max_retries=RETRY)
        self._context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def build_connection_pool_key_attributes(self, *given: Any, **named: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*given, **named)
        return host, {**pool, "ssl_context": self._context}


def _reason(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code}"
    match error:
        case requests.exceptions.SSLError():
            return (
                "no trusted TLS connection could be made (a company's certificate belongs in "
                "the system's trust store, or in SSL_CERT_FILE)"
            )
        case requests.exceptions.ProxyError():
            return "the proxy cannot be reached or refused the request (see HTTPS_PROXY)"
        case requests.ConnectionError() | requests.Timeout():
            return "the server does not answer"
    return f"the request failed ({type(error).__name__})"
