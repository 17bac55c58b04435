"""Whether this is the code that the database was made ready for."""

from cardsite.models import Release
from cardsite.version import this_version
from foundation.errors import Refused


class OtherVersion(Refused):
    def __init__(self, wanted: str) -> None:
        super().__init__(
            f"This is Cardsite {this_version()}, but the database is set up for {wanted}. "
            "Install that version here or, if you are upgrading the site, run `cardsite migrate`."
        )


def sites_version() -> str | None:
    return Release.objects.values_list("version", flat=True).first()


def record_release() -> None:
    Release.objects.update_or_create(pk=1, defaults={"version": this_version()})


def require_sites_version() -> None:
    if (wanted := sites_version()) != this_version():
        raise OtherVersion(wanted or "none")
