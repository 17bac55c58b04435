"""Reading the files that come with a statement. What a file holds says what it is, whatever its name."""

import io
import re
from typing import Any, Final, NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from engine.core.records import RECORD, Record
from foundation.errors import Unreadable
from foundation.files.text import Source, decode
from foundation.wording import printable
from tournaments.disputes import limits
from tournaments.disputes.models import Evidence
from tournaments.play.vetting import vetted

_PHOTO_FORMATS: Final = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
# Wherever it stands: a record that was kept as text would show both lists to the other side.
_OF_A_RECORD: Final = re.compile(rf'"format"\s*:\s*"{RECORD.format}"')
_WHAT_IS_TAKEN: Final = "Give a photo (JPEG, PNG, WebP, GIF or AVIF), a game record or plain text."


class Piece(NamedTuple):
    kind: Evidence.Kind
    name: str
    content: bytes
    vetted: tuple[Record[Any], Record[Any]] | None = None


def piece_of(source: Source) -> Piece:
    source = source._replace(name=printable(source.name)[-100:])
    if not source.content.strip():
        raise Unreadable(source.name, "the file is empty.")
    if photo := _photo_in(source):
        return Piece(Evidence.Kind.PHOTO, source.name, photo)
    text = _text_in(source)
    content = text.encode()
    if _OF_A_RECORD.search(text):
        _require_at_most(limits.MAX_RECORD_BYTES, content, source, "record")
        return Piece(Evidence.Kind.RECORD, source.name, content, vetted(source))
    _require_at_most(limits.MAX_TEXT_FILE_BYTES, content, source, "text")
    return Piece(Evidence.Kind.TEXT, source.name, content)


def _require_at_most(most: int, content: bytes, source: Source, noun: str) -> None:
    if len(content) > most:
        raise Unreadable(source.name, f"the {noun} is larger than the limit of {most / 1e6:g} MB.")


def _text_in(source: Source) -> str:
    if source.content[4:8] == b"ftyp":
        raise Unreadable(source.name, f"this is a HEIC photo or a video. {_WHAT_IS_TAKEN}")
    if not source.content.startswith(b"%PDF"):
        try:
            return decode(source)
        except Unreadable:
            pass
    raise Unreadable(source.name, f"this kind of file cannot be evidence. {_WHAT_IS_TAKEN}")


def _photo_in(source: Source) -> bytes | None:
    too_large = f"the photo has more than the limit of {limits.MAX_PHOTO_PIXELS / 1e6:g} megapixels."
    try:
        with Image.open(io.BytesIO(source.content), formats=_PHOTO_FORMATS) as image:
            if image.width * image.height > limits.MAX_PHOTO_PIXELS:
                raise Unreadable(source.name, too_large)
            return _redrawn(image)
    except UnidentifiedImageError:
        return None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Unreadable(source.name, too_large) from None
    except (OSError, RuntimeError, SyntaxError, ValueError):
        raise Unreadable(source.name, "the photo is damaged or cut short.") from None


def _redrawn(image: Image.Image) -> bytes:
    """As an upright JPEG of its pixels alone: a phone also writes where its owner was."""
    exif = image.getexif()
    for tag in set(exif) - {ExifTags.Base.Orientation}:
        del exif[tag]  # turning the photo writes these again, and some cameras' cannot be written
    image.thumbnail((limits.KEPT_PHOTO_SIDE, limits.KEPT_PHOTO_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # a scanner's greys, which converting would clip to white
        image = image.point(lambda grey: grey / 257)
    upright = image.convert("RGBA")
    sheet, kept = Image.new("RGB", upright.size, "white"), io.BytesIO()
    sheet.paste(upright, mask=upright)
    sheet.save(kept, "JPEG", quality=85)
    return kept.getvalue()
