"""Addresses for other people: in a QR code, a link to share or an e-mail."""

import socket
import time
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from typing import Final
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

_LOOK_AGAIN_SECONDS: Final = 5  # a laptop may join the Wi-Fi after the site has started
_WIFI: Final = ("wl", "en0")  # as Linux and macOS name it
_OF_CONTAINERS: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "cni", "lxc", "lxd")
_OF_VPNS: Final = ("tun", "tap", "utun", "wg", "tailscale", "zt")


def public_address(request: HttpRequest, path: str = "") -> str:
    """Use this in place of `request.build_absolute_uri`, which only repeats how one browser got here."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    reached = f"{request.scheme}://{request.get_host()}"
    if (
        settings.LISTENS_EVERYWHERE
        and is_only_for_this_machine(reached)
        and (room := _recently_in_the_room())
    ):
        reached = f"http://{room[0]}:{urlsplit(reached).port or 80}"
    return reached + path


def is_only_for_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        ip = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost" or host == socket.gethostname().lower().split(".")[0]
    return ip.is_loopback or ip.is_unspecified


def in_the_room() -> list[IPv4Address]:
    """This machine's addresses that a phone may reach, the likeliest first. Nothing is sent to find them."""
    states = psutil.net_if_stats()
    found = [
        (name, IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if not name.startswith(_OF_CONTAINERS)
    ]

    def doubts(candidate: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, ip = candidate
        return name.startswith(_OF_VPNS), ip.is_link_local, not name.startswith(_WIFI), not ip.is_private

    return [ip for _, ip in sorted(found, key=doubts) if not ip.is_loopback]


def _recently_in_the_room() -> list[IPv4Address]:
    return _in_the_room_during(time.monotonic() // _LOOK_AGAIN_SECONDS)


@lru_cache(maxsize=1)
def _in_the_room_during(period: float) -> list[IPv4Address]:
    return in_the_room()
