"""The HTML report, in a real browser."""

import shlex
import shutil

import pytest
from commands import exported, succeed
from playwright.sync_api import sync_playwright

from edgecount.log.connection import reading
from edgecount.report import html
from edgecount.report.view import View


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("install chromium to test the report in a browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Afterwards it fails on any request, dialog or message in the console."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 900}), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on(
        "request",
        lambda r: r.url.startswith("data:") or r.is_navigation_request() or faults.append(r),
    )

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert faults == []


def section_of(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    return page.locator("section:target")


def test_those_that_need_review_come_first_and_names_stay_text(visit, export, odd_names):
    page = visit(export("dish.html"))
    names = page.locator(".dish a").all_inner_texts()
    assert (names[0], sorted(names[1:])) == ("zz", sorted(odd_names))
    assert page.locator("img[src=x], h2 b, td b").count() == 0
    notes = section_of(page, odd_names[0]).locator(".correction").inner_text()
    assert notes.count(odd_names[0]) == 2 and "automatic: frame 21" in notes


def test_the_slider_keys_and_strips_show_the_frames(visit, export):
    page = visit(export("dish.html"))
    section = section_of(page, "zz")

    def shown():
        return int(section.locator(".readout").inner_text().split()[1])

    assert shown() == 9
    pictures = set()
    for key, frame in (("ArrowRight", 10), ("4", 25), ("ArrowLeft", 24), ("Shift+ArrowRight", 34)):
        page.keyboard.press(key)
        assert shown() == frame
        pictures.add(section.locator(".screen img").get_attribute("src"))
    assert len(pictures) == 4
    section.locator("input").fill("3")
    assert (shown(), "whole JPEG" in section.locator(".absent").inner_text()) == (5, True)
    section.locator("input").press("ArrowRight")
    assert shown() == 6
    section.locator(".jumps").get_by_text("t5").click()
    assert shown() == 33
    section.locator(".strip button").nth(7).click()
    assert shown() == 15
    section.locator("svg").click()
    assert 18 <= shown() <= 23
    widths = section.locator(".strip img").evaluate_all("all => all.map(each => each.naturalWidth)")
    assert len(widths) >= 24 and min(widths) > 100
    facts = section.locator("dl").inner_text()
    assert all(
        each in facts
        for each in ("insemination, 2026-03-02T20:30", "unreadable: 5", "development-1")
    )


@pytest.mark.parametrize("which", [0, 2, 3])
def test_the_command_shown_corrects_to_the_frame_in_view(
    visit, export, odd_lab, odd_names, db, which
):
    page = visit(export("dish.html"))
    section = section_of(page, odd_names[which])
    section.locator("input").fill("11")
    command = section.locator(".command").inner_text()
    shutil.copy(odd_lab.db, db)
    succeed(*shlex.split(command.replace(str(odd_lab.db), str(db)))[1:])
    assert [row["embryo"] for row in exported(db) if row["t2_frame"] == 12] == [odd_names[which]]


def test_the_index_leads_to_each_embryo_inside_its_folder(visit, odd_lab, odd_names, tmp_path):
    reports = tmp_path / "share" / "reports"
    succeed("watch", odd_lab.root, "--once", "--db", odd_lab.db, "--reports", reports)
    pages = list(tmp_path.rglob("*.html"))
    assert (len(pages), {path.parent for path in pages}) == (len(odd_names) + 2, {reports})
    page = visit(reports / "index.html")
    for name in odd_names:
        page.get_by_role("link", name=name, exact=True).click()
        assert page.locator("h2 bdi").first.inner_text() == name
        page.get_by_role("link", name="All embryos").click()


def test_a_file_that_would_be_too_large_keeps_the_pictures_near_divisions(
    visit, odd_lab, odd_names, tmp_path, monkeypatch
):
    monkeypatch.setattr(html, "_PICTURE_BYTES", 20_000)
    with reading(odd_lab.db) as log, (tmp_path / "thin.html").open("wb") as file:
        html.write_html(View(log, [odd_names[1]]), file, None)
    page = visit(tmp_path / "thin.html")
    assert page.locator(".strip img[src]").count() == 6
    page.locator("input").fill("1")
    assert page.locator(".absent").inner_text() == "no picture was kept"


def test_embryos_with_no_times_or_no_frames_have_a_page(visit, lab, slow, tmp_path):
    lab.film(slow, "untimed/{n}.jpg")
    lab.film(slow[:1], "single/{n}.jpg")
    lab.film([b""] * 2, "broken/{n}.jpg")
    lab.film(slow[:3], "mixed/{n}_{n}.jpg")
    lab.watch()
    for name in ("dish.html", "dish.pdf"):
        succeed("export", "--db", lab.db, "--out", tmp_path / name)
    page = visit(tmp_path / "dish.html")
    assert page.locator("section").count() == 4
    assert "#21" in page.locator(".dish tr", has_text="untimed").inner_text()
