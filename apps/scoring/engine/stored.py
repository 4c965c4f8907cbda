"""Results and measurements as JSON, and back."""

from typing import Any

from pydantic import TypeAdapter

from apps.core.engine.errors import Refusal
from apps.scoring.engine.ats.measurement import FileMeasurement
from apps.scoring.engine.result import RESULT_FORMAT, Result

RESULT = TypeAdapter(Result)
MEASUREMENT = TypeAdapter(FileMeasurement)


def adapt_result(data: dict[str, Any]) -> Result:
    """A stored result in today's types, with its own numbers and dimensions.

    It needs no policy file: parts added since are left empty, and parts dropped since are ignored.
    """
    if data.get("format", RESULT_FORMAT) > RESULT_FORMAT:
        raise Refusal("This result was made by a newer release of Resumide. Score it again to see it here.")
    return RESULT.validate_python(data)


def result_schema() -> dict[str, Any]:
    """The source of schemas/score.1.json."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **RESULT.json_schema(mode="serialization"),
    }
