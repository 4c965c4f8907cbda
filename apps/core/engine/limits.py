"""Every limit that a user can meet. docs/reference.md lists them for people."""

MEGABYTE = 1024 * 1024

# Files
UPLOAD_BYTES = 10 * MEGABYTE
PAGES = 30
UNZIPPED_BYTES = 60 * MEGABYTE
ZIP_MEMBERS = 2_000
IMAGE_PIXELS = 60_000_000
PAGE_SIDE_POINTS = 5_000
NESTING_DEPTH = 40
RESUME_CHARACTERS = 300_000

# Typed text
POSTING_CHARACTERS = 100_000
FIELD_CHARACTERS = 10_000
NAME_CHARACTERS = 200
RESUME_FACTS = 10_000
REQUIREMENTS = 300
GROUP_SKILLS = 200
COMMENTS = 500  # per submission or link
SHARE_LINKS = 50  # live, per resume
SAMPLE_RESUMES = 50  # per pilot rubric
PACK_RESUMES = 200  # per vendor comparison
CITATIONS = 1_000  # per resume, with its copies
PUBLICATIONS = 300  # per BibTeX import
API_TOKENS = 20
ROSTER_ROWS = 10_000

# Background work
RUN_SECONDS = 600
RUN_ATTEMPTS = 3
READ_SECONDS = 20
OCR_PAGE_SECONDS = 90
WORKER_MEMORY_BYTES = 3_072 * MEGABYTE

# The optional language model
MODEL_TOKENS = 20_000  # per task
MODEL_SECONDS = 60  # per task
MODEL_DAILY_TOKENS = 200_000  # per user

# Per user and hour
RATES = {"upload": 120, "export": 300, "model": 120}
