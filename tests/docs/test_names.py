"""What the manual names exists, and what the code offers is in the manual."""

import html
import os
import re
import tomllib
from pathlib import PurePosixPath
from urllib.parse import unquote

import pytest
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from drf_spectacular.generators import SchemaGenerator

from tests.data import ROOT
from tests.docs.manual import PAGES, code_in, headings_of, rows_under, source_files, spans_of, text_of

COMMANDS, ARCHITECTURE = "docs/reference/commands.md", "docs/architecture.md"
PACKAGES = ("engine", "foundation", "decks", "tournaments", "cardsite")
OUR_COMMANDS = {name: app for name, app in get_commands().items() if app.split(".")[0] in PACKAGES}


def links_of(page):
    """Those within the project, as a path and an anchor."""
    for span in spans_of(page):
        address = span.attrs.get("href") or span.attrs.get("src")
        if address and "://" not in address:
            path, _, anchor = unquote(address).partition("#")
            yield os.path.normpath(f"{page}/../{path}") if path else page, anchor


def anchors_of(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings_of(page)}


def flags_of(command, name):
    return {
        flag for action in command.create_parser("cardsite", name)._actions for flag in action.option_strings
    }


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    broken = [
        (path, anchor)
        for path, anchor in links_of(page)
        if not (ROOT / path).exists() or (anchor and anchor not in anchors_of(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - {path for path, _ in links_of("README.md")} == {"README.md"}


@pytest.mark.parametrize("page", PAGES)
def test_every_path_and_benchmark_exists(page):
    code = "\n".join(code_in(page))
    paths = re.findall(
        rf"(?:^| )((?:{'|'.join(PACKAGES)}|tests|scripts|benchmarks|deploy)/[\w./-]+)", code, re.M
    )
    for name in re.findall(r"-m benchmarks\.(\w+)", code):
        is_a_package = (ROOT / "benchmarks" / name).is_dir()
        paths.append(f"benchmarks/{name}/__main__.py" if is_a_package else f"benchmarks/{name}.py")
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_page_that_the_code_names_exists():
    named = {page for text in source_files().values() for page in re.findall(r"\bdocs/[\w/-]+\.md", text)}
    assert named - set(PAGES) == set()


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("docs/guides/")])
def test_what_a_guide_puts_in_bold_is_on_the_site(page):
    site = [text for name, text in source_files().items() if name.split("/")[0] in PACKAGES[1:]]
    words = html.unescape("\n".join(site))
    labels = re.findall(r"\*\*(.+?)\*\*", " ".join(text_of(page).split()))
    # A page fills in a round's number, and a form gives a field's name its capital.
    spellings = {label: (label.rstrip("0123456789"), f'"{label.lower()}"') for label in labels}
    assert [label for label in labels if not any(each in words for each in spellings[label])] == []


def test_every_command_has_a_section():
    sections = {heading for heading in headings_of(COMMANDS) if re.fullmatch(r"[a-z_]+", heading)}
    assert OUR_COMMANDS.keys() - sections == set()
    assert sections - get_commands().keys() == set()


@pytest.mark.parametrize("name", OUR_COMMANDS)
def test_a_commands_synopsis_has_its_flags_and_no_others(name):
    synopsis = next(code for code in code_in(COMMANDS) if code.split()[:2] == ["cardsite", name])
    is_djangos = name == "migrate"
    inherited = load_command_class("django.core", name) if is_djangos else BaseCommand()
    own = flags_of(load_command_class(OUR_COMMANDS[name], name), name) - flags_of(inherited, name)
    assert set(re.findall(r"--[\w-]+", synopsis)) == own


def test_the_manual_and_the_code_name_the_same_variables():
    def variables_in(texts):
        return {name for text in texts for name in re.findall(r"\bCARDSITE_[A-Z][A-Z_]*\b", text)}

    documented, files = variables_in(map(text_of, PAGES)), source_files()
    assert variables_in(text for name, text in files.items() if not name.startswith("tests/")) <= documented
    assert documented <= variables_in(files.values())


def test_the_api_page_names_every_family_of_routes():
    routes = SchemaGenerator().get_schema(public=True)["paths"]
    listed = {name for names, _ in rows_under("docs/reference/api.md", "Where things are") for name in names}
    assert listed == {route.split("/")[3] + "/" for route in routes} - {"schema/"}


def test_the_layout_is_that_of_the_import_contract():
    layers = tomllib.loads(text_of("pyproject.toml"))["tool"]["importlinter"]["contracts"][0]["layers"]
    rows = [paths for paths, _ in rows_under(ARCHITECTURE, "Layout")]
    assert [" | ".join(path.removesuffix(".py").replace("/", ".") for path in row) for row in rows] == layers[
        ::-1
    ]


def test_the_layout_leaves_out_no_module():
    listed = [path for paths, _ in rows_under(ARCHITECTURE, "Layout") for path in paths]
    beside = [name for name in code_in(ARCHITECTURE) if name.isalpha() and name not in PACKAGES]
    modules = [
        PurePosixPath(name) for name in source_files() if re.fullmatch(r".+/(?!__init__)\w+\.py", name)
    ]
    assert [module for module in modules if not any(map(module.is_relative_to, listed + beside))] == []
