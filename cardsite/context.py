"""What every page is told."""

from django.http import HttpRequest

from engine.core.build import BUILD


def engine_build(request: HttpRequest) -> dict[str, str]:
    return {"engine_build": BUILD}
