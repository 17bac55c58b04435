import segno
from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from foundation.addresses import is_only_for_this_machine, public_address

register = template.Library()


@register.simple_tag
def qr_code(address: str) -> str:
    """Always dark on white, which is what cameras read."""
    drawn = segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    return format_html('<span class="qr" role="img" aria-label="QR code">{}</span>', mark_safe(drawn))


@register.filter
def is_loopback(address: str) -> bool:
    return is_only_for_this_machine(address)


@register.filter
def site_address(request: HttpRequest) -> str:
    """What stands before a path in a link for somebody else."""
    return public_address(request)
