"""QR codes for pages."""


def qr_code(text: str) -> str:
    """As the address of a picture. It has a white ground of its own, which a camera needs in the dark theme."""
    import segno

    return segno.make(text, micro=False).svg_data_uri(scale=6, light="white")
