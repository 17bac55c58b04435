from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from decks.formats.legality import judge
from decks.formats.models import Format


def format_page(request: HttpRequest, slug: str) -> HttpResponse:
    formats = Format.objects.visible_to(request.user)
    format_ = get_object_or_404(formats, slug=slug)
    context = {"format": format_, "formats": formats, "checks": judge([], format_.rules, ()).checks}
    return render(request, "formats/format.html", context)
