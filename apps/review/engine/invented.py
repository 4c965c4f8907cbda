from apps.resumes.engine.model import Resume
from apps.resumes.engine.resume_v1 import from_resume_v1


def invented_resume(seed: int) -> Resume:
    from apps.evidence.engine.generator import person

    return from_resume_v1(person(seed))
