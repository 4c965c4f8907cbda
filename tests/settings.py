from resumide.settings import *  # noqa: F403
