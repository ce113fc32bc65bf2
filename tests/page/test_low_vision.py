import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.rigs.sockets import Socket

PAGES = ["/", "/settings", "/help", "/offline", "/nowhere", "/room/000000"]
PAGES += ["/practice", "/practice/soft", "/statistics", "/strategy", "/transfer", "/delete"]
EVERY_RULE = {
    "rules": {
        rule: {"enabled": True}
        for rule in ("color-contrast-enhanced", "target-size", "label-content-name-mismatch")
    }
}
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((each) => each.checkVisibility() && !each.matches(".card"))
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""
CLIPPED = """() => [...document.querySelectorAll("button:not(.card, .seat), #purse p, .total")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 3)
  .map((each) => each.textContent)"""


@pytest.fixture
def every_page(serve, phone):
    """Yields a phone on each page in turn, the tables with a split and a full room."""

    def tour(**options):
        server = serve(cards="8 6 8 10 3 9 10 3  8 K A 5 Q 6 8 7 K 5 9 10 3")
        ana = phone(server, reduced_motion="reduce", **options).choose(history=1, questions=1)
        ana.sit()
        ana.press("Împarte", "Desparte")
        yield ana
        ana.press("Stai", "Stai")
        yield ana
        code = ana.enter("Ana")
        names = ["Dan", "Maria-Magdalena Popa", "Ștefan", "Lee"]
        others = [Socket(server, room=code, name=name) for name in names]
        for other in others:
            other.press("deal")
        ana.tap("Împarte")
        others[0].until("Dealer shows")
        others[1].press("say", text="w" * 200)
        ana.page.get_by_text("Mesaje oprite și butoanele gazdei").click()
        yield ana
        for path in [*PAGES, f"/room/{Socket(server, create=2, name='Ion').code}"]:
            ana.open(path)
            ana.page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
            yield ana

    return tour


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_reports_nothing_and_targets_are_large(every_page, scheme):
    for ana in every_page(color_scheme=scheme):
        results = Axe().run(ana.page, options=EVERY_RULE)
        assert results.violations_count == 0, (ana.page.url, results.generate_report())
        assert ana.page.evaluate(SMALL_TARGETS) == []


@pytest.mark.parametrize(
    ("size", "text"),
    [
        pytest.param((320, 568), 100, id="small phone"),
        pytest.param((320, 256), 100, id="zoom at 400%"),
        pytest.param((390, 844), 200, id="text at 200%"),
        pytest.param((320, 568), 200, id="small phone with text at 200%"),
    ],
)
def test_nothing_scrolls_sideways_or_is_cut_off(every_page, size, text):
    for ana in every_page(size=size):
        sizes = {"fontSizes": {"standard": 16 * text // 100}}
        browser = ana.context.new_cdp_session(ana.page)
        if not hasattr(ana, "text_size"):
            ana.text_size = browser.send("Page.setFontSizes", sizes)
        font = ana.page.evaluate("getComputedStyle(document.body).fontSize")
        assert font == f"{16 * text // 100}px"
        assert ana.page.evaluate("document.documentElement.scrollWidth") <= size[0], ana.page.url
        assert ana.page.evaluate(CLIPPED) == []


def test_with_forced_colours_states_still_show_and_reduced_motion_is_still(serve, phone):
    ana = phone(serve(cards="10 9 8 8"), forced_colors="active", reduced_motion="reduce")
    ana.sit()
    ana.tap("Împarte")
    ana.page.get_by_role("button", name="recomandat").wait_for()
    assert ana.page.evaluate("document.getAnimations().length") == 0
    lines = "(b) => getComputedStyle(b).borderStyle + ' ' + getComputedStyle(b).outlineStyle"
    assert [ana.button(name).evaluate(lines) for name in ("Stai", "Carte", "Desparte")] == [
        *("solid double", "solid none", "dashed none")
    ]
