"""Packages that come only with an extra."""

import importlib
import importlib.util
from typing import Any

from tilewright.errors import InputError


def require(package: str, extra: str) -> None:
    if not importlib.util.find_spec(package):
        advice = f'in Tilewright\'s folder, run: pip install ".[{extra}]"'
        raise InputError(f"this needs {package}, which is not installed; {advice}")


def load(package: str, extra: str) -> Any:
    require(package, extra)
    return importlib.import_module(package)
