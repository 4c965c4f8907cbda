import pytest

from apps.exports.engine.latex.compile import why_unavailable
from apps.resumes.engine.resume_v1 import from_resume_v1
from tests.exports.samples import ROWAN


@pytest.fixture(scope="session")
def rowan():
    return from_resume_v1(ROWAN)


@pytest.fixture(scope="session")
def latex():
    if reason := why_unavailable():
        pytest.skip(reason)
