"""Reads a picture that somebody has sent in."""

from io import BytesIO
from typing import TYPE_CHECKING

from interclub.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MAX_PICTURE_BYTES = 5_000_000
MAX_PICTURE_PIXELS = 25_000_000


def read_picture(content: bytes, refusal: str) -> "Picture":
    """Upright, and with nothing but its pixels. `refusal` is the error for anything else, or anything too large."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            if len(content) > MAX_PICTURE_BYTES or image.width * image.height > MAX_PICTURE_PIXELS:
                raise UserError(refusal)
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UserError(refusal) from error
    picture.info.clear()
    return picture
