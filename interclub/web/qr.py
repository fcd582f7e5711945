"""QR codes for pages."""

import segno


def qr_code(text: str) -> str:
    """As the address of a picture. It has a white ground of its own, which a camera needs in the dark theme."""
    return segno.make(text, micro=False).svg_data_uri(scale=6, light="white")
