from apps.core import runs
from apps.scoring import intake

runs.handler(intake.HANDLER)(intake.finish_analysis)
