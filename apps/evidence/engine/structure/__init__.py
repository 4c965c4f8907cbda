"""From lines on a page to the fields of a resume: paragraphs, then sections, then entries, then fields."""
