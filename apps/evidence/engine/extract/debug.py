"""Shows what was found in a file: `python -m apps.evidence.engine.extract.debug FILE [--draw DIR]`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from apps.core.engine.errors import Refusal
from apps.evidence.engine.document import Document
from apps.evidence.engine.extract import read_document
from apps.evidence.engine.extract.pictures import page_pictures, scale_of

COLUMN_COLOURS = ("red", "blue", "green")


def describe(document: Document) -> Iterator[str]:
    """Each line with its left edge, size and marks: Bold, Italic, Ruled, Wrapped."""
    for block in document.blocks:
        role = "furniture" if block.furniture else f"column {block.column + 1} of {block.columns}"
        yield f"== page {block.page + 1}, {role}"
        for line in block.lines:
            first = line.cells[0][0]
            flags = zip("BIRW", (first.bold, first.italic, line.ruled, line.wrapped), strict=True)
            marks = "".join(letter for letter, on in flags if on)
            cells = (
                "• " * (index in line.marked_cells) + " ".join(word.text for word in cell)
                for index, cell in enumerate(line.cells)
            )
            yield f"{line.box.left:3.0f} {first.size:4.1f} {marks:2} {' ¦ '.join(cells)}"
    for notice in document.notices:
        yield f"!! {notice.code}{' (unsafe)' * notice.unsafe}: {notice.excerpt or notice.message}"


def draw_blocks(data: bytes, document: Document) -> Iterator[Image.Image]:
    """Each page with its cells outlined, and its blocks numbered in reading order."""
    for number, picture in enumerate(page_pictures(data, document)):
        scale, pen = scale_of(document.pages[number]), ImageDraw.Draw(picture)
        for order, block in enumerate(document.blocks, 1):
            if block.page != number:
                continue
            colour = "grey" if block.furniture else COLUMN_COLOURS[block.column % len(COLUMN_COLOURS)]
            for line in block.lines:
                for cell in line.cells:
                    left, right = sorted((cell[0].box.left, cell[-1].box.right))
                    edges = (left, line.box.top, right, line.box.bottom)
                    pen.rectangle([edge * scale for edge in edges], outline="orange")
            pen.rectangle([edge * scale for edge in block.box], outline=colour, width=5)
            pen.text(
                (block.box.left * scale, block.box.top * scale), str(order), colour, anchor="rt", font_size=40
            )
        yield picture


def main() -> None:
    parser = argparse.ArgumentParser(description="Print, and perhaps draw, the blocks found in a file.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--draw", type=Path, metavar="DIR", help="write a picture of each page here")
    arguments = parser.parse_args()
    try:
        data = arguments.file.read_bytes()
        document = read_document(data)
    except (OSError, Refusal) as error:
        parser.exit(1, f"{arguments.file}: {error}\n")
    print(*describe(document), sep="\n")
    if arguments.draw:
        arguments.draw.mkdir(parents=True, exist_ok=True)
        for number, picture in enumerate(draw_blocks(data, document), 1):
            picture.save(arguments.draw / f"{arguments.file.stem}-{number}.png")


if __name__ == "__main__":
    main()
