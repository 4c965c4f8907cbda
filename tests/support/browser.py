from axe_playwright_python.sync_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def assert_accessible(page):
    """No WCAG 2.2 AA violation that axe can find, and no sideways scrolling. Needs JavaScript."""
    results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
