from copy import deepcopy

from apps.resumes.engine.resume_v1 import from_resume_v1

ROWAN = {
    "x-language": "en",
    "basics": {
        "fname": "Rowan", "lname": "Achterberg", "email": "rowan@example.com", "phone": "+1 503 555 0171",
        "city": "Salem", "state": "OR", "linkedinUrl": "https://linkedin.com/in/rowan-example",
    },
    "personalSummary": {"text": "Logistics planner who keeps cold-chain deliveries on time."},
    "experience": {"items": [
        {
            "position": "Logistics Manager", "company": "Pellam Orchards", "location": "Salem, OR",
            "startMonth": 3, "startYear": 2021, "currentlyWorkHere": True,
            "description": ["Cut late deliveries by 31% across 14 routes", "Ran the weekly carrier review"],
        },
        {
            "position": "Dispatch Coordinator", "company": "Quillfeather Freight", "location": "Bend, OR",
            "startMonth": 6, "startYear": 2017, "endMonth": 2, "endYear": 2021,
            "description": ["Scheduled 40 drivers a day", "Helped with the office move"],
        },
    ]},
    "education": {"items": [
        {"studyType": "BS", "area": "Geography", "institution": "Tamarack State University", "endYear": 2017},
    ]},
    "skills": {"items": [{"category": "Tools", "skills": ["Excel", "SQL"]}]},
}  # fmt: skip


def rowan_with(*, bullets=None, role=None, basics=None, **sections):
    """Rowan, with changes to the first role, the contact details or whole sections."""
    document = deepcopy(ROWAN) | sections
    document["basics"] |= basics or {}
    document["experience"]["items"][0] |= (role or {}) | ({"description": list(bullets)} if bullets else {})
    return from_resume_v1(document)
