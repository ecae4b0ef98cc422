"""The report of a real run, in a real browser."""

import pandas as pd
import pytest
from selenium.webdriver import Keys


@pytest.fixture
def links(results):
    return pd.read_parquet(results / "links.parquet")


@pytest.fixture
def page(browser, results):
    browser.set_window_size(1280, 800)
    browser.get((results / "report.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []  # an error, or anything that the policy blocked


def find(page, selector):
    return page.find_elements("css selector", selector)


def column(page, index):
    """The text in a column of the rows that can be seen."""
    return page.execute_script(
        "return [...document.querySelectorAll('.rows tbody tr')]"
        ".filter(row => row.checkVisibility()).map(row => row.cells[arguments[0]].textContent)",
        index,
    )


def test_ids_are_text_and_only_the_pages_own_script_may_run(page, links):
    assert column(page, 1) == links["source"].tolist() and len(links) == 1000
    assert len(find(page, "script")) == 1 and not find(page, "img")
    page.execute_script(
        "document.body.appendChild(document.createElement('script')).text = 'document.title = 1'"
    )
    assert page.title == "Missing links of club.csv"
    assert "Content Security Policy" in page.get_log("browser")[0]["message"]


def test_search_keeps_the_rows_that_hold_every_word(page, links):
    text = links[["source", "target", "via"]].fillna("").agg(" ".join, axis=1)
    expected = links["rank"][text.str.contains("<script>") & text.str.contains("Zürich")]
    (box,) = find(page, "input")
    box.send_keys("<SCRIPT> zürich")
    assert column(page, 0) == [f"{rank:,}" for rank in expected] != []
    assert find(page, "output")[0].text == f"{len(expected)} of 1,000 rows"
    box.send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.BACKSPACE)
    assert len(column(page, 0)) == 1000


def test_a_heading_sorts_numbers_as_numbers_and_empty_cells_last(page, links):
    titles = [heading.text for heading in find(page, ".rows th")]
    paths, via = titles.index("Paths of three"), titles.index("Such as")
    for descending in (False, True):
        find(page, ".rows th")[paths].click()
        assert [*map(int, column(page, paths))] == sorted(
            links["paths_of_three"], reverse=descending
        )
    find(page, ".rows th")[via].click()
    assert [cell == "" for cell in column(page, via)] == sorted(links["via"].isna())


def test_a_row_opens_and_closes_its_picture(page, links):
    link = links[links["source"].str.startswith("<script>") & links["via"].notna()].iloc[0]
    (row,) = find(page, f".rows tbody tr:nth-child({link['rank']})")
    row.click()
    names = {text.get_property("textContent") for text in find(page, ".why text")}
    assert names >= {link["source"], link["target"], link["via"]}
    assert find(page, ".why svg")[0].size["height"] > 50
    row.send_keys(Keys.ENTER)
    assert not find(page, ".why")


def test_on_a_phone_only_the_tables_scroll_sideways(page):
    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    find(page, ".rows tbody td")[0].click()
    width, picture = page.execute_script(
        "return [document.documentElement.scrollWidth, "
        "document.querySelector('.why svg').getBoundingClientRect().right]"
    )
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert picture <= width <= 360
