"""The report of a real run, in a real browser."""

from io import StringIO

import pandas as pd
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait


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


def search(page, text):
    (box,) = find(page, "input")
    box.send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.BACKSPACE, text)


def ranks_of(links, node):
    return [f"{rank:,}" for rank in links["rank"][links[["source", "target"]].eq(node).any(axis=1)]]


def test_a_name_gives_exactly_its_nodes_rows_and_stays_in_the_address(page, links):
    search(page, "1")  # which is also a part of many other ids
    assert column(page, 0) == ranks_of(links, "1") != []
    search(page, "zür")
    (offer,) = find(page, ".offers button")
    offer.click()
    page.get("about:blank")
    page.back()
    page.refresh()
    assert find(page, "input")[0].get_property("value") == "Zürich"
    assert column(page, 0) == ranks_of(links, "Zürich") != []
    search(page, "")
    assert len(column(page, 0)) == 1000 and "?" not in page.current_url


def test_a_node_without_a_row_gets_a_reason_and_a_command_that_lists_it(
    page, pulink, club, tmp_path
):
    pulink("predict", club, "--for", "n20", "--for", "n21", "--top", 3, "-o", tmp_path)
    page.get((tmp_path / "report.html").as_uri())
    search(page, "n20")
    assert column(page, 1) == ["n20"] * 3 and not find(page, ".remark")[0].text
    search(page, "nobody")
    assert find(page, ".remark")[0].text == "No node has that name."
    search(page, "<script>alert(1)</script>")
    assert "made no list for it" in find(page, ".remark")[0].text
    command = "pulink predict club.csv --seed 0 -o node --for '<script>alert(1)</script>'"
    assert find(page, ".remark code")[0].text == command


def test_the_chosen_rows_and_the_methods_can_be_taken_away(page, links, tmp_path):
    saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    page.execute_script("navigator.clipboard.writeText = async (text) => (window.copied = text)")
    search(page, "=1+1")
    for button in (".download", ".copy"):
        find(page, button)[0].click()
    WebDriverWait(page, 20).until(lambda _: (tmp_path / "rows.csv").exists())
    copied = StringIO(page.execute_script("return copied"))
    rows = pd.read_csv(tmp_path / "rows.csv", keep_default_na=False)
    assert rows.equals(pd.read_csv(copied, sep="\t", keep_default_na=False))
    assert [f"{rank:,}" for rank in rows["Rank"]] == ranks_of(links, "=1+1")
    assert rows[["Source", "Target"]].eq("'=1+1").any(axis=1).all()
    find(page, ".copy-methods")[0].click()
    assert page.execute_script("return copied").startswith("Unlinked pairs of club.csv (77 linked")


def test_a_printed_page_has_every_column_and_names_the_filter(page):
    search(page, "Zürich")
    page.set_window_size(720, 800)  # the width of a sheet
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    (box,), words = find(page, ".rows"), find(page, "output")[0].text
    widths = [box.get_property(name) for name in ("scrollWidth", "clientWidth")]
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    assert widths[0] == widths[1] and words.endswith("for Zürich")


def test_a_term_links_to_its_explanation(page):
    link = next(one for one in find(page, ".verdict a") if one.text == "average precision")
    link.click()
    assert find(page, "dt:target")[0].text == "Average precision"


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
    names = {text.get_property("textContent") for text in find(page, ".why tspan")}
    assert names >= {link["source"], link["target"], link["via"]}
    assert find(page, ".why svg")[0].size["height"] > 50
    paths = link["shared_neighbours"] + link["paths_of_three"]
    assert f"5 of {paths} paths" in find(page, ".why figcaption")[0].text
    assert [entry.text for entry in find(page, ".key span")] == ["this row", "known link"]
    row.send_keys(Keys.ENTER)
    assert not find(page, ".why")


def test_the_rows_are_one_tab_stop_and_follow_the_keys(page):
    find(page, ".rows th button")[-1].send_keys(Keys.TAB)
    for key in (Keys.DOWN, Keys.DOWN, Keys.UP, Keys.SPACE):
        page.switch_to.active_element.send_keys(key)
    (opened,) = find(page, '[aria-expanded="true"]')
    assert opened.get_property("sectionRowIndex") == 1
    assert find(page, "tbody [tabindex]") == [opened]


def test_on_a_phone_only_the_tables_scroll_sideways_and_names_are_whole(page):
    phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    find(page, ".rows tbody td")[0].click()
    width, picture = page.execute_script(
        "return [document.documentElement.scrollWidth, "
        "document.querySelector('.why svg').getBoundingClientRect().right]"
    )
    cut = page.execute_script(
        "return [...document.querySelectorAll('td.text')].some(c => c.scrollWidth > c.clientWidth)"
    )
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert picture <= width <= 360 and not cut
