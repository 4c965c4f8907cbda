"""An invented resume, and random edits of any resume."""

import csv
import io
import zipfile

from hypothesis import strategies as st

from apps.resumes.engine import operations as op
from apps.resumes.engine.fields import KINDS, SEASONS, SECTION_KINDS
from apps.resumes.engine.resume_v1 import from_resume_v1
from apps.resumes.engine.tree import places

ROLE, FIRST, SECOND = "experience-0", "experience-0-description-0", "experience-0-description-1"


def person():
    return {
        "basics": {"fname": "Ingrid", "lname": "van Quillfeather", "email": "iq@example.org", "city": "Leeds"},
        "personalSummary": {"sectionTitle": "Profile", "text": "Harbour planner.\nCalm in a storm."},
        "experience": {
            "items": [
                {
                    "company": "Brackwater Ferries",
                    "position": "Route Planner",
                    "startMonth": 3,
                    "startYear": 2021,
                    "currentlyWorkHere": True,
                    "companyUrl": {"href": "https://example.org/ferries", "label": "Ferries"},
                    "description": ["Cut turnaround by 12 minutes", "Trained 9 dispatchers"],
                },
                {"company": "Brackwater Ferries", "position": "Intern", "startSeason": "summer", "startYear": 2019,
                 "endYear": 2020, "description": ["Counted gulls"]},
            ]
        },
        "education": {"items": [{"institution": "Fenwick Polytechnic", "studyType": "BSc", "endYear": 2019}]},
        "skills": {"items": [{"category": "Tools", "skills": ["SQL", "QGIS"]}]},
        "certifications": {"items": [{"name": "Radio Operator", "date": "May 2022"}]},
        "customSections": [{"sectionTitle": "Talks", "description": ["Tides for timetablers"]}],
    }  # fmt: skip


def resume():
    return from_resume_v1(person())


def unconfirmed():
    return from_resume_v1(person(), lambda _: (op.STATEMENT, "unconfirmed"))


def linkedin_zip(folder="", bom="", **replaced):
    tables = {
        "Profile": [
            ["First Name", "Last Name", "Birth Date", "Headline", "Summary", "Geo Location", "Websites"],
            [
                "Zoë",
                "Marrow",
                "Jan 2",
                "Baker",
                "Up early.",
                "Lyon, Rhône, France",
                "[BLOG:https://example.org/z]",
            ],
        ],
        "Positions": [
            ["Company Name", "Title", "Description", "Location", "Started On", "Finished On"],
            [
                "Crumb, Inc.",
                "Head Baker",
                "Ran the ovens.  • Baked 400 loaves a day • Led 3",
                "Lyon",
                "Mar 2021",
                "",
            ],
            ["Flourish", "Apprentice", "", "", "2018", "Feb 2021"],
        ],
        "Skills": [["Name"], ["Sourdough"], ["Costing"]],
        "Email Addresses": [
            ["Email Address", "Primary"],
            ["old@example.org", "No"],
            ["z@example.org", "Yes"],
        ],
        "messages": [["CONTENT"], ["private"]],
    } | replaced
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in tables.items():
            text = io.StringIO()
            csv.writer(text).writerows(rows)
            archive.writestr(f"{folder}{name}.csv", bom + text.getvalue())
    return data.getvalue()


TEXT = st.text(min_size=0, max_size=10).map("x{}".format)
VALUES = {
    "flag": st.booleans(),
    "month": st.integers(1, 12),
    "year": st.integers(1990, 2030),
    "season": st.sampled_from(SEASONS),
}


@st.composite
def edits_of(draw, resume):
    """One operation that is valid on this resume."""
    place = draw(st.sampled_from(list(places(resume).values())))
    target, kind = place.node.id, KINDS[place.kind]
    anywhere = st.none() | st.sampled_from(list(places(resume)))
    options = [st.just(op.Confirm((target,)))]
    if target != "basics":
        options += [st.just(op.Remove(target)), st.builds(op.Hide, st.just(target), st.booleans())]
        options += [st.builds(op.Move, st.just(target), anywhere)]
    if place.slot == "section":
        free = [k for k in SECTION_KINDS if k == "custom" or all(s.kind != k for s in resume.sections)]
        options += [st.builds(op.AddSection, st.sampled_from(free), TEXT, anywhere)]
        options += [st.builds(op.SetTitle, st.just(target), st.none() | TEXT)]
        if not kind.single:
            options += [st.builds(op.AddEntry, st.just(target), anywhere)]
    elif place.slot == "entry":
        spec = draw(st.sampled_from(kind.fields))
        value = st.none() | VALUES.get(spec.type, TEXT)
        options += [st.builds(op.SetField, st.just(target), st.just(spec.name), value)]
        options += [st.builds(op.AddNote, st.just(target), TEXT)]
        if kind.bullets_key:
            options += [st.builds(op.AddBullet, st.just(target), TEXT, before=anywhere)]
    elif isinstance(place.node.value, str) and not place.name.endswith("Season"):
        options += [st.builds(op.SetValue, st.just(target), TEXT)]
    return draw(st.one_of(options[::-1]))
