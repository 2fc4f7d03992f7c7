"""Keep the escape codes in users' text from reaching a terminal."""

import io
import re
import sys

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def harmless(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


class StandardOutput(io.TextIOBase):
    """Standard output, without control characters."""

    def write(self, text: str) -> int:
        return sys.stdout.write(harmless(text))
