import pkgutil
from importlib import import_module

import apps.workspace

app_name = "workspace"
urlpatterns = [
    pattern
    for module in pkgutil.iter_modules(apps.workspace.__path__)
    if module.name not in ("urls", "management", "templatetags", "models")
    for pattern in getattr(import_module(f"apps.workspace.{module.name}"), "urlpatterns", [])
]
