"""Reading text as people's editors save it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with any line endings. Raises `UnicodeDecodeError` for anything else."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:  # UTF-16 with no mark, whose first character is ASCII
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    return tidy(data.decode(encoding))


def tidy(text: str) -> str:
    # Files joined end to end carry a mark at each seam, and old editors close a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
