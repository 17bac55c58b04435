from urllib.parse import urlsplit

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_tag
def qr_code(address: str) -> str:
    """Always dark on white, which is what cameras read."""
    drawn = segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    return format_html('<span class="qr" role="img" aria-label="QR code">{}</span>', mark_safe(drawn))


@register.filter
def is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")
