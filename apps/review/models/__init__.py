from apps.review.models.pilot import (
    Appeal,
    Application,
    Decision,
    Demographics,
    Opening,
    PilotCentre,
    Recruiter,
    Sample,
)
from apps.review.models.reviews import (
    Comment,
    Marks,
    Notification,
    SavedComment,
    ShareLink,
    Submission,
    Tally,
    Visit,
)
from apps.review.models.vendors import Pack, PackItem, VendorReport

__all__ = [
    "Appeal",
    "Application",
    "Comment",
    "Decision",
    "Demographics",
    "Marks",
    "Notification",
    "Opening",
    "Pack",
    "PackItem",
    "PilotCentre",
    "Recruiter",
    "Sample",
    "SavedComment",
    "ShareLink",
    "Submission",
    "Tally",
    "VendorReport",
    "Visit",
]
