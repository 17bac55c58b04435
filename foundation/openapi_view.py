"""Serving the OpenAPI document. It takes seconds to make, and anybody may ask for it."""

from functools import cache

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response


class Document(SpectacularAPIView):
    """This document, as YAML or JSON."""

    def _get_schema_response(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        content = _rendered(type(renderer))  # type: ignore[arg-type]
        return HttpResponse(content, f"{renderer.media_type}; charset=utf-8")

    def handle_exception(self, exc: Exception) -> Response:
        """An error is JSON here too."""
        self.request.accepted_renderer = JSONRenderer()
        self.request.accepted_media_type = JSONRenderer.media_type
        return super().handle_exception(exc)


@cache
def _rendered(renderer: type[BaseRenderer]) -> bytes | str:
    document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return renderer().render(document, renderer_context={})
