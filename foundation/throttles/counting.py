"""Leaky buckets in the database. Each use is one conditional update, so processes cannot overspend."""

import math
from ipaddress import IPv6Address, ip_address, ip_network
from time import time

from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from foundation.compiled import compiled
from foundation.throttles.limits import Limit
from foundation.throttles.models import Allowance
from foundation.wording import counted

_ROUNDING = 0.01  # seconds; what thousands of additions to a Unix time can be out by
_whole_at = compiled(lambda key: Allowance.objects.filter(key=key).values_list("whole_at"))


class Throttled(Exception):
    """No kind of Refused, which views show in their own ways: this is always answered with status 429."""

    def __init__(self, limit: Limit, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        super().__init__(f"There have been too many {limit.what}. Try again in {_in_words(self.seconds)}.")


def spend(limit: Limit, who: object, uses: int = 1) -> None:
    """Raises Throttled, having spent nothing. A transaction that is rolled back gives the uses back."""
    key, now, period = _key(limit, who), time(), limit.period.total_seconds()
    cost = period * min(uses, limit.most) / limit.most
    latest = now + period - cost + _ROUNDING
    row = Allowance.objects.filter(key=key)
    while True:
        # A read comes first, so that a flood of refusals never waits for SQLite's one writer.
        whole_at = next((moment for (moment,) in _whole_at(key)), None)
        if whole_at is None:
            if Allowance.objects.get_or_create(key=key, defaults={"whole_at": now + cost})[1]:
                return
        elif whole_at > latest:
            raise Throttled(limit, whole_at - latest)
        elif row.filter(whole_at__lte=latest).update(whole_at=Greatest("whole_at", now) + cost):
            return


def refund(limit: Limit, who: object) -> None:
    """For a limit on failures. Were they counted afterwards, any number could be tried at the same moment."""
    cost = limit.period.total_seconds() / limit.most
    Allowance.objects.filter(key=_key(limit, who)).update(whole_at=F("whole_at") - cost)


def forget_the_whole() -> None:
    Allowance.objects.filter(whole_at__lt=time()).delete()


def network_of(request: HttpRequest) -> str:
    """An IPv4 address, or an IPv6 /64, since one subscriber can use every address in that."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def _key(limit: Limit, who: object) -> str:
    """Keyed, so that the table gives away no address, and no password that was typed as a name."""
    return salted_hmac("throttles", ascii((limit.what, limit.of_each, who)), algorithm="sha256").hexdigest()


def _in_words(seconds: int) -> str:
    if seconds < 120:
        return counted(seconds, "second")
    minutes = math.ceil(seconds / 60)
    return counted(minutes, "minute") if minutes < 120 else counted(math.ceil(minutes / 60), "hour")
