"""How often postings ask for a thing. With no imported corpus, nothing is said."""

from datetime import date

from apps.core.engine.errors import Refusal
from apps.jobs.engine.corpus import Demand
from apps.jobs.models import MarketCorpus


def store_corpus(demand: Demand, source: str, collected_on: date, permission: str) -> None:
    if not demand.postings:
        raise Refusal("It holds no posting that can be read.")
    fields = {"permission": permission, "postings": demand.postings, "counts": demand.counts}
    MarketCorpus.objects.update_or_create(source=source, collected_on=collected_on, defaults=fields)


def newest_corpus() -> MarketCorpus | None:
    return MarketCorpus.objects.order_by("collected_on", "pk").last()


def percent_asking(corpus: MarketCorpus | None, concept: str | None) -> int | None:
    """None where there is no figure, or where it would round to nothing."""
    if corpus is None or concept not in corpus.counts:
        return None
    asking: int = corpus.counts[concept]
    return round(100 * asking / corpus.postings) or None
