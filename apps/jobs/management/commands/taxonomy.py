import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand

from apps.jobs.engine.taxonomy.mapping import concepts_for, occupation_for
from apps.jobs.engine.taxonomy.ranking import Ranker
from apps.jobs.taxonomies import StoredIndex

NEAREST = 5


class Command(BaseCommand):
    help = "Show the taxonomy releases in use, and what they make of a phrase or job title."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("phrase", nargs="?")

    def handle(self, *, phrase: str | None, **options: Any) -> None:
        index = StoredIndex()
        answer: dict[str, object] = {"releases": index.releases}
        if phrase:
            concept, occupation = concepts_for([phrase], index)[0], occupation_for(phrase, index)
            answer["concept"] = asdict(concept) if concept else None
            answer["occupation"] = asdict(occupation) if occupation else None
            answer["nearest"] = [entry.label for entry in Ranker(index.entries()).nearest(phrase, NEAREST)]
        self.stdout.write(json.dumps(answer, ensure_ascii=False, indent=2))
