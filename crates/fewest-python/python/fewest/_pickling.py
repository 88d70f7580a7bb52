"""What a pickle holds: plain values and a version, so that a result opens without its puzzle."""

from __future__ import annotations

import zlib
from typing import Any

from fewest._native import InputError

VERSION = 1


def with_version(fields: dict[str, Any]) -> dict[str, Any]:
    return {"version": VERSION, **fields}


def without_version(pickled: dict[str, Any]) -> dict[str, Any]:
    if pickled["version"] > VERSION:
        raise InputError("a later release of fewest made this pickle\nhelp: upgrade fewest to open it")
    return {name: value for name, value in pickled.items() if name != "version"}


def compressed(svg: str | None) -> bytes | None:
    return None if svg is None else zlib.compress(svg.encode(), zlib.Z_BEST_SPEED)


def decompressed(picture: bytes | None) -> str | None:
    return None if picture is None else zlib.decompress(picture).decode()
