"""Whether the engine that is running was compiled."""

from importlib.machinery import EXTENSION_SUFFIXES
from typing import Final

from engine.core import game

IS_COMPILED: Final = game.__file__.endswith(tuple(EXTENSION_SUFFIXES))
BUILD: Final = "as compiled code" if IS_COMPILED else "as plain Python"
