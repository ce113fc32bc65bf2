"""QR codes, for the page and for the terminal. Never Micro QR, which phones do not scan."""

import io

import segno


def qr_image(text: str) -> str:
    """A data: URL."""
    return str(segno.make_qr(text, error="m").svg_data_uri(light="#fff", omitsize=True))


def qr_text(text: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=True)
    return drawing.getvalue().rstrip("\n")
