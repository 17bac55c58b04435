"""Compile the current folder's `engine` with mypyc, in place. The wheel's hook runs this in a copy."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct
from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

# No game spends its time in these, and they would double the time that a build takes.
COLD = re.compile(
    r"/(__init__|batches|build|errors|facts|labels|narration|possibility|reader|reading|refusals|starter"
    r"|abilities/(antecedents|checks|clauses|exactness|nouns|phrases|wording))\b"
)
FLAGS = [
    "-ffp-contract=off",  # a fused multiply and add rounds unlike Python, which could change a bot's choice
    "-fno-plt",  # most of the work is calls into Python, which this makes a little cheaper
    "-Wno-error",  # each compiler has its own warnings about generated code
]


def module_of(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def classes_in(path: Path) -> list[type]:
    module = import_module(module_of(path))
    return [
        each
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
    ]


def is_compiled(path: Path) -> bool:
    """Compiled, a Struct would lose the types of its fields, and with them its validation."""
    return not COLD.search(path.as_posix()) and not any(issubclass(each, Struct) for each in classes_in(path))


def require_no_plain_heirs(plain: list[Path], compiled: list[Path]) -> None:
    """Such a class would fail only when a game first made one."""
    modules = set(map(module_of, compiled))
    heirs = [
        f"{path}: {each.__name__} inherits from the compiled {base.__name__}, so move the Structs elsewhere."
        for path in plain
        for each in classes_in(path)
        for base in each.__bases__
        if base.__module__ in modules
    ]
    if heirs:
        sys.exit("\n".join(heirs))


class SideBySide(build_ext):
    """Setuptools would compile the files of one extension one by one, and the engine is one extension."""

    def build_extensions(self) -> None:
        compiler: Any = self.compiler
        compile_in_turn = compiler.compile

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(lambda source: compile_in_turn([source], **options)[0], sources))

        compiler.compile = compile_at_once
        super().build_extensions()


def main() -> None:
    if Path(".git").exists():
        sys.exit("This is a checkout, where a compiled module would hide every later edit of its source.")
    sys.path.insert(0, str(Path.cwd()))
    paths = sorted(path for package in sys.argv[1:] or ["engine"] for path in Path(package).rglob("*.py"))
    compiled = list(filter(is_compiled, paths))
    require_no_plain_heirs([path for path in paths if path not in compiled], compiled)
    extensions: list[Any] = mypycify(
        ["--follow-imports=silent", *map(str, compiled)],
        opt_level="2",
        debug_level="0",
        multi_file=True,
        group_name="engine.native",
    )
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
        extension.include_dirs = [*extension.include_dirs, "build/engine"]  # where the group's header is
    setup(
        name="engine",
        packages=[],
        ext_modules=extensions,
        cmdclass={"build_ext": SideBySide},
        script_args=["--quiet", "build_ext", "--inplace"],
    )


if __name__ == "__main__":
    main()
