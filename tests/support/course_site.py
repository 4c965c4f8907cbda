"""A course site on loopback. lti1p3platform builds and signs its launches, and checks all that we sign."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from django.test import Client
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService

from apps.lti.tool import address_of

LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"


@dataclass(frozen=True)
class Person:
    sub: str
    name: str
    email: str
    roles: tuple = (f"{LIS}membership#Learner",)


OLU = Person("17", "Olu Marsh", "olu@example.edu")
INES = Person("4", "Ines Varga", "ines@example.edu", (f"{LIS}membership#Instructor",))


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(private_key=True, password=None).decode(), key.export_to_pem().decode()


@cache
def loaded(private_key):
    return JWK.from_pem(private_key.encode()).get_op_key("sign")


class SiteRegistration(Registration):
    """Loads its key once. The library would test its primes twice for every token."""

    def get_kid(self):
        return self.get_jwk(self.get_platform_public_key())["kid"]

    def get_platform_private_key(self):
        return loaded(super().get_platform_private_key())


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self, **given):
        return self._registration


class Plain(Request):
    def build_metadata(self, request):
        return request


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data, **options):
        return launch_data


class Scores(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        line_item_id.append(score)
        return UpdateScoreStatus.SUCCESS


class CourseSite:
    def __init__(self, url):
        self.url = url
        self.column = f"{url}/columns/1?type_id=3"  # with a query, as Moodle's have
        self.course = ("c-101", "Careers 101")
        self.item, self.scores, self.paths, self.troubles = {}, [], [], []
        self.visits = {}
        private, public = key_pair("site")
        self.registration = (
            SiteRegistration()
            .set_iss(url)
            .set_client_id("resumide-1")
            .set_deployment_id("1:main")
            .set_oidc_login_url(address_of("login"))
            .set_launch_url(address_of("launch"))
            .set_deeplink_launch_url(address_of("choose"))
            .set_tool_key_set_url(address_of("keys"))
            .set_platform_private_key(private)
            .set_platform_public_key(public)
        )
        self.configuration = Configuration(registration=self.registration)

    @property
    def details(self):
        """What an admin types."""
        urls = {f"{name}_url": f"{self.url}/{name}" for name in ("login", "token", "keys")}
        ids = {"issuer": self.url, "client_id": "resumide-1", "deployments": "1:main"}
        return {"name": "Northfield Learn", "addresses": self.url, **ids, **urls}

    def register(self, centre, **options):
        """Without a live server, it is handed our keys."""
        self.registration.set_tool_key_set(Client().get("/lti/keys").json())
        return centre.platforms.create(**self.details | options)

    def offer(self, assignment):
        self.item = {"custom": {"assignment": str(assignment.pk)}}

    def login_address(self, person, *, choosing=False):
        hint = str(len(self.paths)) + person.sub
        self.visits[hint] = person, choosing
        login = Login(None, self.configuration)
        login.set_lti_message_hint(hint)
        return (login.set_deeplinking_launch_url() if choosing else login).initiate_login(person.sub)

    def answer(self, address):
        """The form that it posts to us. Like Moodle, it answers a hint only once."""
        query = dict(parse_qsl(urlsplit(address).query))
        person, choosing = self.visits.pop(query["lti_message_hint"])
        assert (query["login_hint"], query["redirect_uri"]) == (person.sub, address_of("launch"))
        launch = Launch(Plain({"get_data": query}), self.configuration)
        launch.set_user_data(person.sub, list(person.roles), person.name, person.email)
        launch.set_launch_context_claim(self.course[0], context_title=self.course[1])
        if choosing:
            launch.set_dl(f"{self.url}/chosen", extra_data="ours to keep")
        else:
            launch.set_resource_link_claim("link-1")
            launch.set_custom_parameters_claim(self.item.get("custom", {}))
            launch.set_ags(f"{self.url}/columns", self.column)
        return launch.lti_launch()

    def take_choice(self, token):
        (self.item,) = self.configuration.validate_deeplinking_resp({"JWT": token})

    def respond(self, target, headers, body):
        path, form = urlsplit(target).path, dict(parse_qsl(body))
        self.paths.append(path)
        if path == "/keys":
            return 200, self.configuration.get_jwks()
        if path == "/token":
            return 200, self.configuration.get_access_token(form)
        if target == "/columns/1/scores?type_id=3":
            if self.troubles:
                return self.troubles.pop(0), {}
            assert headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json"
            request = Plain({"method": "POST", "headers": headers, "json": json.loads(body)})
            service = Scores(request, self.configuration, f"{self.url}/columns", self.column)
            return service.handle_resp(service.handle_update_score, line_item_id=self.scores).code, {}
        if path == "/login":
            answer = self.answer(target)
            fields = "".join(
                f'<input type=hidden name={n} value="{answer[n]}">' for n in ("state", "id_token")
            )
            form = f'<form method=post action="{answer["launch_url"]}">{fields}</form>'
            return 200, f"{form}<script>document.forms[0].submit()</script>"
        if path == "/chosen":
            self.take_choice(form["JWT"])
            return 200, f"Added {escape(self.item['title'])}"
        if path in ("/instructor", "/instructor/choose", "/student"):
            address = self.login_address(OLU if path == "/student" else INES, choosing="choose" in path)
            return 200, f'<iframe src="{escape(address)}" width=720 height=640></iframe>'
        return 404, {}


@contextmanager
def running():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            status, answer = site.respond(self.path, self.headers, body)
            is_page = isinstance(answer, str)
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_page else "application/json")
            if status == 307:
                self.send_header("Location", "/moved")
            self.end_headers()
            self.wfile.write((answer if is_page else json.dumps(answer)).encode())

        do_POST = do_GET

        def log_message(self, *given):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site = CourseSite(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


def signed_answer(browser, site, person, **options):
    address = site.login_address(person, **options)
    destination = "iframe" if options.get("choosing") else "document"
    return site.answer(browser.get(address, headers={"Sec-Fetch-Dest": destination}).url)


def launch(browser, site, person, **options):
    return browser.post("/lti/launch", signed_answer(browser, site, person, **options), follow=True)


def press(browser, page, action):
    return browser.post("/lti/join", {"launch": page.context["launch"].pk, "action": action}, follow=True)


def arrive(site, person):
    """A first visit, which makes the account."""
    browser = Client()
    press(browser, launch(browser, site, person), "create")
    return browser
