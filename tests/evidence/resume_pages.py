"""Small invented resumes, written as marked-up lines and read back from a real PDF.

"# " starts the name, "## " a heading and "- " a bullet. " > " parts cells, and " < " ends a gutter.
*Bold* and _italic_ are as in the generator's layouts. An empty line is a gap.
"""

from dataclasses import replace

from apps.evidence.engine.generator.compose import Composition, Run, Text, marked_up
from apps.evidence.engine.generator.layouts import layout
from apps.evidence.engine.generator.render import to_pdf
from apps.evidence.engine.read import read_resume, to_resume_v1

LAYOUT = replace(layout(0), sidebar=None, font="Helvetica", size=10.0)
TOP = "# Maya Okonkwo\nmaya.okonkwo@example.com | (415) 555-0142 | Austin, TX\n"
STUDIES = "\n## Education\n*BSc in Biology* > 2008 – 2012\nCorriston College"
WORK = "\n## Experience\n*Analyst* > 2019 – 2021\nNorvale Systems"


def pdf_of(source):
    texts = []
    space = 0.0
    for line in (line.strip() for line in source.strip().splitlines()):
        if line.startswith("#"):
            scale = 1.3 if line.startswith("##") else 2.0
            texts.append(Text(((Run(line.lstrip("# "), bold=True),),), scale=scale, space=1.2))
        elif line:
            gutter, _, rest = line.rpartition(" < ")
            text = marked_up(rest.removeprefix("- "))
            marker = "•" if rest.startswith("- ") else ""
            texts.append(
                replace(text, marker=marker, space=space, gutter=gutter.strip(".") if gutter else None)
            )
        space = 0.0 if line else 0.9
    return to_pdf(Composition(LAYOUT, texts))


def read(source):
    return to_resume_v1(read_resume(pdf_of(source)))


def with_jobs(source):
    return read(f"{TOP}## Experience\n{source.strip()}{STUDIES}")


def with_studies(source):
    return read(f"{TOP}## Education\n{source.strip()}{WORK}")


def with_section(heading, source):
    return read(f"{TOP}{WORK}{STUDIES}\n## {heading}\n{source.strip()}")


def columns(resume, section, *names):
    return [tuple(item.get(name) for name in names) for item in resume[section]["items"]]


def doubts(resume):
    return resume["x-evidence"]["uncertain"]
