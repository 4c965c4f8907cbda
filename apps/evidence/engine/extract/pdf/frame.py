"""From PDF coordinates to the upright page."""

from dataclasses import dataclass

from apps.evidence.engine.document import Box


@dataclass(frozen=True, slots=True)
class Frame:
    crop: tuple[float, float, float, float]  # left, bottom, right, top, as PDF has them
    rotation: int  # degrees clockwise from the stored page to the upright one

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        return (top - bottom, right - left) if self.rotation % 180 else (right - left, top - bottom)

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        if self.rotation == 0:
            return x - left, top - y
        if self.rotation == 90:
            return y - bottom, x - left
        if self.rotation == 180:
            return right - x, y - bottom
        return top - y, right - x

    def box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
