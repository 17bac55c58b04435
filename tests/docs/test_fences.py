"""Every fenced example of the manual is run, or says why it is not.

| Fence                     | Is                                                                          |
| sh                        | run a line at a time on a real site, and must succeed                       |
| console                   | the same for each `$ ` line, which must print what follows; `...` is a gap  |
| any, with a file's name   | saved for those commands, one of which must use it                          |
| python                    | executed                                                                    |
| text restrictions         | saved as a restriction list                                                 |

Any other needs `<!-- not run: REASON -->` or `<!-- run by: PATH -->` on the line above it.
"""

import json
import re
import shlex
import subprocess
from datetime import date

import pytest

from decks.formats.restricting import save_list
from engine.core.randomness import commitment
from foundation.accounts.actors import SYSTEM
from tests.data import ROOT
from tests.docs.manual import BLOCKS, FILES

TO_RUN = [block for block in BLOCKS if not block.excuse]
SESSIONS = [block for block in TO_RUN if block.language in ("sh", "console")]
SNIPPETS = [block for block in TO_RUN if block.language == "python"]
RESTRICTIONS = [block for block in TO_RUN if block.name == "restrictions"]
# Nothing else is given to a shell, so that no example for hosts can change this machine or reach another.
HARMLESS = re.compile(
    r'cardsite (?!serve|work|get_card_lists)[^;&|<>`$]+|curl [^;&|<>`]+ "\$SITE/[^"]*"|printf .+ \| sha256sum'
)


def steps_of(block):
    """Each command, and what it prints if that is shown."""
    if block.language == "sh":
        return [(line, None) for line in block.text.splitlines() if line]
    return [step.partition("\n")[::2] for step in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]]


def fits(shown, printed):
    return re.fullmatch(".*".join(map(re.escape, shown.strip().split("..."))), printed.strip(), re.DOTALL)


class Reader:
    """Somebody at a shell, with the manual's files and the owner's token."""

    def __init__(self, site, folder):
        self.folder = folder
        self.preamble = f'set -o pipefail; cardsite() {{ {shlex.join(site.command)} "$@"; }}; '
        token = site.as_owner().call("tokens/", {"name": "manual"})["secret"]
        self.variables = site.environment | {"SITE": site.url, "TOKEN": token, "CURL_HOME": str(folder)}
        (folder / ".curlrc").write_text('silent\nshow-error\nfail-with-body\nnoproxy = "*"\n')
        for name, text in FILES.items():
            (folder / name).write_text(text, encoding="utf-8")

    def run(self, command):
        assert HARMLESS.fullmatch(command), f"This is not safe to run. Give its block an excuse: {command}"
        done = subprocess.run(
            ["bash", "-c", self.preamble + command],
            cwd=self.folder,
            env=self.variables,
            capture_output=True,
            text=True,
            timeout=200,
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        if made := re.search(r'/api/v1/(event|pad)s/"$', command):
            self.variables[made[1].upper()] = re.search(r'"code":"(.+?)"', done.stdout)[1]
        return done.stdout

    def download_a_record(self):
        self.run("cardsite simulate --format vanguard-classic --games 1 --seed 1 --record downloads")
        record = (self.folder / "downloads/game-000000.json").rename(self.folder / "record.json")
        self.variables["SEED"] = json.loads(record.read_text(encoding="utf-8"))["seed"]


@pytest.fixture(scope="module")
def reader(module_site, tmp_path_factory):
    reader = Reader(module_site.serve(), tmp_path_factory.mktemp("reader"))
    reader.download_a_record()
    return reader


@pytest.mark.parametrize("block", BLOCKS, ids=str)
def test_every_example_is_run_or_excused(block):
    if block.excuse.startswith("run by: "):
        assert (ROOT / block.excuse.removeprefix("run by: ")).is_file()
    elif block.name in FILES:
        assert FILES[block.name] == block.text, "Two examples have one name."
        assert any(block.name in command for each in SESSIONS for command, _ in steps_of(each))
    elif block in SESSIONS:
        assert steps_of(block)
        assert [command for command, _ in steps_of(block) if not HARMLESS.fullmatch(command)] == []
    else:
        assert block.excuse or block in SNIPPETS + RESTRICTIONS


@pytest.mark.parametrize("page", dict.fromkeys(block.page for block in SESSIONS))
def test_a_pages_commands_do_what_it_shows(reader, page):
    for block in SESSIONS:
        for command, shown in steps_of(block) if block.page == page else ():
            printed = reader.run(command)
            assert shown is None or fits(shown, printed), f"{block}: {command} printed\n{printed}"
            if command.endswith("sha256sum"):
                assert printed.split()[0] == commitment(reader.variables["SEED"])


@pytest.mark.parametrize("block", SNIPPETS, ids=str)
def test_python_runs(block):
    assert "assert " in block.text
    exec(block.text, {})


@pytest.mark.parametrize("block", RESTRICTIONS, ids=str)
def test_a_restriction_list_is_saved_with_each_of_its_headings(classic, block):
    saved = save_list(format=classic, starts=date(2030, 1, 1), text=block.text, keeps_unknown=True, by=SYSTEM)
    assert len(saved.restrictions) == block.text.count(":")
