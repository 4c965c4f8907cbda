"""Following the links of our pages as a visitor does, once for each kind of link on each kind of page."""

import re
from collections import deque
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qs, unquote, urldefrag, urljoin, urlsplit

from django.urls import resolve
from lxml import html

IDS = re.compile(r"[0-9a-f-]{36}|\bn[0-9a-f]{12}\b|\d+")


@dataclass(frozen=True)
class Page:
    address: str  # after redirects
    status: int
    tree: html.HtmlElement | None  # None for a download

    @property
    def shows(self):
        """Its words and boxes, by which a visitor would tell it from another page."""
        main = self.tree.find(".//main")
        return main.text_content().split(), main.xpath(".//*[@name]/@name")

    def has_form_for(self, address):
        actions = (form.get("action", "") for form in self.tree.xpath("//main//form[@method='post']"))
        targets = [urljoin(self.address, action) for action in actions]
        # A master takes no posting itself, so its form for one makes an application.
        if route_of(address) == "workspace:requirements" and "workspace:tailor" in map(route_of, targets):
            return True
        return view_of(address) in map(view_of, targets)


def kind_of(address):
    """The same for links that differ only in which entry, line or person they lead to."""
    parts = urlsplit(address)
    return IDS.sub("", parts.path), *sorted(parse_qs(parts.query))


resolved = cache(resolve)


def route_of(address):
    return resolved(urlsplit(address).path).view_name


def view_of(address):
    return resolved(urlsplit(address).path).func


class Visit:
    def __init__(self, client):
        self.client = client
        self.pages = {}
        self.methods = {}
        self.faults = []

    @property
    def routes(self):
        return set(map(route_of, self.pages))

    def follow_links(self, *starts):
        waiting, followed, explored = deque(map(self.open, starts)), set(), set()
        while waiting:
            page = waiting.popleft()
            if page.tree is None or page.status != 200 or page.address in explored:
                continue
            explored.add(page.address)
            route = route_of(page.address)
            for link in page.tree.xpath("//a[@href]"):
                address, anchor = urldefrag(urljoin(page.address, link.get("href")))
                kind = (route, kind_of(address), IDS.sub("", anchor))
                if not address.startswith("/") or kind in followed:
                    continue
                followed.add(kind)
                reached = self.open(address)
                waiting.append(reached)
                if fault := self.fault(page, link, address, anchor, reached):
                    words = " ".join(link.text_content().split())
                    self.faults.append(f"“{words}” on {page.address} {fault}: {link.get('href')}")

    def open(self, address):
        if address not in self.pages:
            response = self.client.get(address, follow=True)
            query = response.request.get("QUERY_STRING")
            reached = response.request["PATH_INFO"] + (f"?{query}" if query else "")
            is_page = not response.streaming and response["Content-Type"].startswith("text/html")
            tree = html.document_fromstring(response.text or "<p>") if is_page else None
            self.pages[address] = Page(reached, response.status_code, tree)
        return self.pages[address]

    def fault(self, page, link, address, anchor, reached):
        if reached.status != 200:
            return f"answers {reached.status}"
        if reached.tree is None:
            return None
        if anchor and not reached.tree.xpath("//*[@id=$id]", id=unquote(anchor)):
            return "points at nothing"
        # Menus list the page that they stand on, and an anchor moves within it.
        may_stay = anchor or link.xpath("self::*[@aria-current or ancestor::nav or not(ancestor::main)]")
        # The checklist beside a form may name the very part that is open.
        may_stay = may_stay or ("open=" in address and route_of(page.address) == "workspace:edit")
        if not may_stay and reached.shows == page.shows:
            return "leads back to where it stood"
        if self.takes_a_form(address) and not reached.has_form_for(address) and not self.needs_no_form(link):
            return "opens no form"
        return None

    def takes_a_form(self, address):
        kind = kind_of(address)
        if kind not in self.methods:
            self.methods[kind] = self.client.options(address).get("Allow", "")
        return "POST" in self.methods[kind]

    @staticmethod
    def needs_no_form(link):
        """It closes one, or leads to a step at which there may be nothing to do."""
        return bool(link.xpath("self::*[@data-cancels or contains(@class, 'path-step')]"))
