import pytest

from apps.exports.engine import fonts
from apps.exports.engine.typefaces.build import widths_table


@pytest.mark.parametrize("face", fonts.FACES)
def test_the_stored_widths_are_the_fonts_own(face):
    assert fonts.widths_path(face).read_text() == widths_table(face)
    text = "Siobhán O’Neill – 5 € ★ 漢"
    assert fonts.width_of(text, face, 10.5) == pytest.approx(fonts.font(face).stringWidth(text, 10.5))
