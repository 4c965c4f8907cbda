"""The registry's entries for the corpora that the suites read. All were open to development."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    origin: str
    terms: str  # a licence, or consent
    retention: str
    labelled_by: str


_OUTSIDE = "Kept outside the product; reports hold only counts"
_SHIPPED = "Shipped with the source"
_OURS = "The project's licence"
_UNSTATED = "None stated; used for measuring only"
_MODEL = "Model-labelled; no person has checked the labels"
_BUILT = "Generated with the files"
_PER_FILE = "Each repository's, listed in the corpus; third-party designs may not be covered"

# fmt: off
SOURCES = (
    Source("public-pdf", "Public PDF resumes of fictional people", _PER_FILE, _OUTSIDE, _MODEL),
    Source("public-docx", "Public Word resumes of fictional people", _PER_FILE, _OUTSIDE, _MODEL),
    Source("rendered", "Invented people in RenderCV and JSON Resume themes, with scans and photos",
           "The themes are MIT", _OUTSIDE, _BUILT),
    Source("regressions", "Invented files for faults reported of other tools", _UNSTATED,
           _OUTSIDE, _BUILT),
    Source("integrity", "Invented files with hidden or disguised text, and innocent controls",
           _UNSTATED, _OUTSIDE, _BUILT),
    Source("people", "Invented people as resume_v1 JSON", _UNSTATED, _OUTSIDE,
           "Their fields of work are model-labelled"),
    Source("postings", "LinkedIn Job Postings (2023-2024), by the Kaggle users arshkon and zoeyyuzou",
           "CC BY-SA 4.0", _OUTSIDE, _MODEL),
    Source("techwolf", "The skill extraction benchmark of Decorte et al., with ESCO labels",
           "Reported as CC BY 4.0; its repository has no licence file", _OUTSIDE, "Its authors"),
    Source("invented", "The project's own people, generated resumes and damaged files", _OURS, _SHIPPED,
           "Generated, or model-labelled"),
    Source("writer-cases", "The project's own lines, rewrites and planted fabrications", _OURS, _SHIPPED,
           _MODEL),
)
# fmt: on
