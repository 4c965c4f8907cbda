"""The parts that approvals cover, and their versions. The names are stored, so they never change.

Raise a version when its part behaves differently, then run `python -m tests.components.record`.
"""

VERSIONS = {
    "reader": 6,  # from a file to its fields
    "resume": 1,  # importing, storing and giving back a resume
    "pack": 6,  # the posting parser and the domain packs
    "policy": 6,  # the scorer and its shipped policy
    "writer": 5,  # suggestions, the grounding check and the model's instructions
    "exporter": 3,  # the renderers and read-back
    "sandbox": 1,  # the walls around LaTeX
}

READER_VERSION = str(VERSIONS["reader"])
PARSER_VERSION = str(VERSIONS["pack"])
SCORER_VERSION = str(VERSIONS["policy"])
