"""Headings in a rail at the left of their sections: each becomes one cell, on its section's first line."""

from apps.evidence.engine.extract.layout.cues import style_of
from apps.evidence.engine.extract.layout.fragments import Fragment

NEAR_FRAGMENTS = 8
WRAPPED_EM = 0.6  # between the lines of one heading
HEADING_LINES = 3
LIFT_EM = 1.5  # how far below its section's first line a heading may sit


def tidy_rails(fragments: list[Fragment]) -> list[Fragment]:
    """Takes and gives a column's fragments from the top down."""
    fragments = list(fragments)
    for heading in [one for one in fragments if one.heading]:
        if heading not in fragments:
            continue
        index = fragments.index(heading)
        near = fragments[max(0, index - NEAR_FRAGMENTS) : index + NEAR_FRAGMENTS]
        beside = [
            one
            for one in near
            if one.left > heading.right and one.top < heading.bottom and heading.top < one.bottom
        ]
        if not beside or all(one.dated for one in beside):
            continue
        if heading.size <= beside[0].size and not heading.text.isupper():
            continue  # as likely the label of a table's row
        for part in _continuation(heading, fragments[index + 1 : index + NEAR_FRAGMENTS], beside[0].left):
            heading.words += part.words
            fragments.remove(part)
        first = _first_line(heading, fragments[max(0, index - NEAR_FRAGMENTS) : index], beside[0])
        if abs(first.baseline - heading.baseline) > 0.1:
            shift = first.baseline - heading.baseline
            heading.top, heading.bottom, heading.baseline = (
                heading.top + shift,
                heading.bottom + shift,
                first.baseline,
            )
            fragments.sort(key=lambda one: one.baseline)
    return fragments


def _continuation(heading: Fragment, later: list[Fragment], edge: float) -> list[Fragment]:
    parts: list[Fragment] = []
    bottom = heading.bottom
    for one in later:
        if one.right < edge and one.top > heading.baseline:
            if style_of(one) != style_of(heading) or one.top - bottom > WRAPPED_EM * one.size or one.dated:
                break
            parts.append(one)
            bottom = one.bottom
    # A list of one-line sections is no wrapped heading: there, each has text of its own beside it.
    return (
        parts
        if len(parts) < HEADING_LINES and not (heading.named and any(one.named for one in parts))
        else []
    )


def _first_line(heading: Fragment, earlier: list[Fragment], beside: Fragment) -> Fragment:
    """The line beside the heading, or the one just above that if a paragraph starts there."""
    above = [one for one in earlier if one.baseline < beside.top]
    if not above or abs(beside.baseline - heading.baseline) < 0.15 * heading.size:
        return beside
    line = above[-1]
    before = [one.bottom for one in above if one.baseline < line.top]
    starts = line.top - max(before, default=float("-inf")) > beside.top - line.bottom + 0.3 * line.size
    close = heading.baseline - line.baseline < LIFT_EM * heading.size
    level = [one for one in above if one.baseline > line.top]
    return line if starts and close and all(one.left > heading.right for one in level) else beside
