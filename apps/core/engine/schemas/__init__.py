"""Our stored formats, each frozen as NAME.VERSION.json. An incompatible change gets a new file."""

import json
from functools import cache
from importlib.resources import files

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from referencing import Registry, Resource


@cache
def validator(name: str) -> Draft202012Validator:
    """For a name such as "resume.1". One schema refers to another by its file name."""
    schemas = {
        f.name: json.loads(f.read_bytes()) for f in files(__name__).iterdir() if f.name.endswith(".json")
    }
    resources = ((key, Resource.from_contents(schema)) for key, schema in schemas.items())
    return Draft202012Validator(schemas[f"{name}.json"], registry=Registry().with_resources(resources))


def first_fault(name: str, data: object) -> str | None:
    """The JSON pointer and the rule of the most telling violation. It quotes none of the data's values."""
    error = best_match(validator(name).iter_errors(data))
    if error is None:
        return None
    pointer = "/" + "/".join(map(str, error.absolute_path))
    return (
        f"{pointer}: {error.message}"
        if error.validator == "required"
        else f"{pointer}: fails {error.validator}"
    )
