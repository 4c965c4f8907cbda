"""`resumide templates`: list the export templates."""

import argparse

from apps.exports.engine.templates import TEMPLATES
from resumide.commands.batch import to_json


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="resumide templates", description="List the export templates.")
    parser.add_argument("--json", action="store_true", help="print each template's manifest")
    if parser.parse_args(arguments).json:
        print(to_json([template.manifest() for template in TEMPLATES.values()]))
    else:
        print("\n".join(f"{template.name:14}{template.purpose}" for template in TEMPLATES.values()))
    return 0
