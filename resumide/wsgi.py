from django.core.handlers.wsgi import WSGIHandler

from resumide.startup import start_django

start_django()
application = WSGIHandler()
