"""Cards, dates, boxes and searched jigsaws, in a real browser."""

import io

from browser import downloaded, idle
from playwright.sync_api import expect
from pypdf import PdfReader
from workbench import Bench


def test_a_card_is_dealt_and_played_with_hints(visit):
    bench = Bench(page := visit("bench?puzzle=kanoodle#play"))
    page.select_option("#card-level", "1")
    page.click("#deal")
    expect(page.locator("#remaining")).to_contain_text("A card of level 1.")
    dealt = bench.now["placed"]
    bench.click(dealt[0][1][0])
    bench.press("Delete")
    page.click("#hint-button")
    expect(page.locator("#clear")).to_be_enabled()
    page.click("#clear")
    page.reload()
    assert bench.now["placed"] == dealt
    for _ in range(12 - len(dealt)):
        page.click("#hint-button")
        idle(page)
    expect(page.locator("#remaining")).to_have_text("Solved!")
    page.click("#put-away")
    expect(page.locator("#remaining")).to_contain_text("371,020 solutions")
    book = PdfReader(io.BytesIO(bench.exported("Book of challenge cards")))
    assert "40 challenges" in book.pages[0].extract_text()


def test_the_nearest_level_is_dealt_if_none_is_so_hard(visit):
    Bench(page := visit("bench?puzzle=soma#play"))
    page.select_option("#card-level", "5")
    page.click("#deal")
    expect(page.locator("#toast")).to_contain_text("No card of level 5 was found")
    expect(page.locator("#remaining")).to_contain_text("A card of level")


def test_all_dates_and_boxes(visit):
    Bench(page := visit("bench?puzzle=calendar&date=2027-10-06"))
    page.click("#all-dates")
    expect(page.locator("#cover-words")).to_contain_text("24,405 solutions on 366 dates")
    expect(page.get_by_alt_text("The year as a heat map")).to_be_visible()
    bench = Bench(page := visit("bench?puzzle=pentominoes-6x10#draw"))
    page.click("#find-boxes")
    expect(page.locator("#boxes button")).to_have_count(4)
    page.locator("#boxes button").first.click()
    expect(page.locator("#box")).to_have_value("3 x 20")
    assert max(bench.cells(0)) == (2, 19)


def test_a_large_jigsaw_is_searched_for_and_cut_as_deep_as_is_safe(visit):
    page = visit("jigsaw?side=8&sizes=3-4")
    expect(page.locator("#found")).to_contain_text("has found 6 puzzles", timeout=60_000)
    expect(page.locator("#again")).to_have_text("Search for more")
    page.click("#cut")
    page.get_by_label("Hole to hang it by").fill("5")
    expect(page.locator("#made")).to_contain_text("The edge has depth 1", timeout=30_000)
    assert b"hanger" in downloaded(page, lambda: page.click("#endings [value='.svg']"))
