"""The public corpora, which are kept outside the repository."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("RESUMIDE_SHARED", Path(__file__).parents[2] / "shared"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no shared corpora: set RESUMIDE_SHARED")
