"""The commands that the files in deploy/ name, and a site that is run by them."""

import re
import shlex
import subprocess
from contextlib import ExitStack

import yaml

from tests.data import ROOT
from tests.ports import reserve_port
from tests.site import POSTGRESQL, REDIS, eventually

UNITS = ROOT / "deploy" / "systemd"
INSTALLED = "/opt/cardsite/bin/cardsite"


def settings_for_systemd():
    return dict(re.findall(r"^(\w+)=(.*)", (UNITS / "cardsite.env").read_text(), re.MULTILINE))


def commands_for_systemd():
    def command(unit):
        line = re.search(r"^ExecStart=(.*)", unit.read_text(), re.MULTILINE)[1]
        line = re.sub(r"\$\{(\w+)\}", lambda variable: settings_for_systemd()[variable[1]], line)
        return shlex.split(line.replace("$$", "$").replace("%%", "%"))

    return {unit.stem.removeprefix("cardsite-"): command(unit) for unit in UNITS.glob("*.service")}


def services_for_compose():
    text = re.sub(r"\$\{\w+:-(\w+)\}", r"\1", (ROOT / "deploy" / "compose.yaml").read_text())
    return yaml.safe_load(text)["services"]


class Deployment(ExitStack):
    """Where there is a PostgreSQL and a Redis, each part has its own folder, and so its own secret key."""

    def __init__(self, site):
        super().__init__()
        self.site, self.processes, self.port = site, {}, reserve_port()
        self.public_url = f"https://localhost:{reserve_port()}"
        self.url = f"http://127.0.0.1:{self.port}"
        site.environment |= {"CARDSITE_URL": self.public_url, "CARDSITE_LOG_LEVEL": "info"}
        site.environment["CARDSITE_PROXIES"] = settings_for_systemd()["CARDSITE_PROXIES"]

    def start(self, name, unit=None, *more):
        _, *arguments = commands_for_systemd()[unit or name]
        home = {"CARDSITE_HOME": str(self.site.home / name)} if POSTGRESQL and REDIS else {}
        self.launch(name, [*self.site.command, *arguments, *more], self.site.environment | home)

    def launch(self, name, command, environment):
        with (self.site.home / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                command, env=environment, cwd=self.site.home, stdout=log, stderr=log, start_new_session=True
            )
        self.processes[name] = process
        self.callback(self.stop, name)

    def wait_for(self, name, words="Ctrl-C"):
        eventually(lambda: words in self.log(name) or self.processes[name].poll() is not None)
        assert words in self.log(name), self.log(name)

    def stop(self, name):
        self.processes[name].terminate()
        return self.processes[name].wait(30)

    def log(self, name):
        return (self.site.home / f"{name}.log").read_text()
