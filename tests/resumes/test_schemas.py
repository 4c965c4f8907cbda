from apps.core.engine.schemas import first_fault
from apps.evidence.engine.generator.samples import sample
from apps.evidence.engine.graph import to_stored
from apps.resumes.engine.codec import dump_resume
from apps.resumes.engine.load import load_resume


def test_what_is_stored_of_an_upload_meets_the_frozen_schemas():
    loaded = load_resume(sample(1, "en", "pdf", jobs=1).data)
    evidence = to_stored(loaded.reading)
    assert first_fault("evidence.1", evidence) is None
    assert first_fault("resume.1", dump_resume(loaded.resume)) is None
    del evidence["reading"]["fields"][0]["words"]
    assert first_fault("evidence.1", evidence).startswith("/reading/fields/0")
