"""The one way that a candidate's text enters TeX source."""

import re

# With no backslash, brace or caret left raw, text can name no command, close no group and spell no "^^5c".
ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "\u00a0": "~"}
)
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
LONG_WORD = re.compile(r"[^ ]{40,}")
BREAKABLE_PIECE = re.compile(r"[^/?&=_]{1,20}[/?&=_]?|.")


def escape(text: str, *, breakable: bool = False) -> str:
    """Dashes and quotes need nothing, as the preamble turns TeX's ligatures off.

    In `breakable` text, a word that may be wider than the page gets places to break.
    """
    text = CONTROL_CHARACTERS.sub(" ", text)
    cuts = [
        word.start() + piece.end()
        for word in (LONG_WORD.finditer(text) if breakable else ())
        for piece in list(BREAKABLE_PIECE.finditer(word[0]))[:-1]
    ]
    pieces = (text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))
    escaped = r"\allowbreak{}".join(piece.translate(ESCAPES) for piece in pieces)
    # After \item, a leading bracket would open its optional argument.
    return re.sub(r"^( *)\[", r"\1{[}", escaped)
