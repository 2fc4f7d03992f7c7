"""Neo4j Browser and the report, in headless Chromium, on the example corpus.

With RELGRAPH_SCREENSHOTS=docs/images, the tests retake the manual's pictures.
"""

import base64
import json
import os
import re
import sys
from pathlib import Path

import networkx
import projects
import pytest
from chromium import overflows
from playwright.sync_api import expect

import relgraph
from relgraph.store.server.lifecycle import Server

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = "<IMG SRC=x onerror=alert(1)>"  # a tag in lower case would be taken out as markup
ODD_RELATION = 'R&D #1 "100%" + <b>\\u0022'

EDGE_ENDS = "edges => edges.map(({__data__: edge}) => [edge.source.id, edge.target.id])"
PIN_NODES = """(nodes, places) => nodes.forEach(({__data__: node}) => {
    [node.fx, node.fy] = places[node.id];
})"""
DROP = """async ([name, content]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name));
    return transfer;
}"""


@pytest.fixture(scope="module")
def workspace(module_env, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    odd = f"[{json.dumps(ODD_RELATION)}]\n" + (
        'roles = { buyer = "ORG", target = "ORG" }\nsays = ["{buyer} acquired {target}"]'
    )
    (folder / "relations.toml").write_text((EXAMPLES / "relations.toml").read_text() + odd)
    hostile = relgraph.Document(HOSTILE, f"Norland Corp acquired Vexa Inc and wrote {HOSTILE}.")
    with pytest.MonkeyPatch.context() as patch, relgraph.Workspace(workers=1) as workspace:
        if "NEO4J_BROWSER_URL" not in module_env:  # a container lacks our settings for Browser
            patch.delenv("NEO4J_URI")
        try:
            corpus = [EXAMPLES / "harbour", hostile]
            relgraph.run(workspace, corpus, folder / "relations.toml", teacher="none")
            yield workspace
        finally:
            Server(workspace.home).stop()


@pytest.fixture(scope="module")
def browser(page, workspace):
    """Browser, opened by the link of `relgraph browse spouse` and logged in."""
    link = relgraph.browse(workspace, "spouse")
    page.goto(link.url)
    page.get_by_test_id("username").fill(link.address.username)
    page.get_by_test_id("password").fill(link.address.password)
    page.get_by_test_id("connect").click()
    await_login(page)
    return page


def await_login(browser):
    for command in ("autoComplete", "param limit"):
        expect(browser.get_by_test_id("frameCommand").filter(has_text=command)).to_be_visible()


def draw(browser, picture=None):
    """Run the query in the editor, and return the nodes' captions and the number of edges."""
    browser.get_by_test_id("editor-Run").click()
    frame = browser.get_by_test_id("frame").first
    expect(frame.locator("g.node").first).to_be_attached()
    if picture and (folder := os.environ.get("RELGRAPH_SCREENSHOTS")):
        take_picture(browser, frame, Path(folder) / picture)
    captions = {"".join(text.split()) for text in frame.locator("g.node").all_text_contents()}
    return captions, frame.locator("g.relationship").count()


def take_picture(browser, frame, path):
    """Move the nodes apart first, as a user would: Browser lets edges pass behind them."""
    frame.get_by_title("Fullscreen").click()
    frame.get_by_title("Collapse the node properties display").click()
    edges = networkx.Graph(frame.locator("g.relationship").evaluate_all(EDGE_ENDS))
    layout = networkx.kamada_kawai_layout(edges, scale=40 * len(edges) - 40)
    places = {id: [1.3 * x, y] for id, (x, y) in layout.items()}
    frame.locator("g.node").first.hover()
    browser.mouse.down()
    browser.mouse.move(0, 0, steps=3)  # a drag wakes the layout
    browser.mouse.up()
    frame.locator("g.node").evaluate_all(PIN_NODES, places)
    browser.wait_for_timeout(2000)
    frame.get_by_label("zoom-to-fit").click()
    browser.wait_for_timeout(2000)
    browser.screenshot(path=path)
    frame.get_by_title("Expand the node properties display").click()
    frame.get_by_title("Close fullscreen").click()


def run_command(browser, command):
    browser.locator("#monaco-main-editor textarea").fill(command)
    browser.get_by_test_id("editor-Run").click()


def drop(browser, path):
    transfer = browser.evaluate_handle(
        DROP, [path.name, base64.b64encode(path.read_bytes()).decode()]
    )
    browser.get_by_test_id("stream").dispatch_event("drop", {"dataTransfer": transfer})


def test_the_link_draws_the_subgraph(browser):
    captions, _ = draw(browser, "browser-subgraph.png")
    assert {"spouse", "marry.v.01"} <= captions


def test_the_hierarchy_has_no_edges_but_those_of_its_query(browser, workspace):
    browser.goto(relgraph.browse(workspace, "spouse", "hierarchy").url)
    await_login(browser)
    captions, edges = draw(browser)
    rows = relgraph.run_cypher(workspace, "hierarchy_graph", {"relation": "spouse"}).rows
    assert "{person}ismarriedto{spouse}" in captions
    base = (
        browser.locator("g.node", has_text=re.compile(r"is\s*married\s*to"))
        .locator("circle.b-outline")
        .first
    )
    assert base.get_attribute("fill") == "#B9820E"
    assert edges == sum(len(row["within"] + row["upward"]) for row in rows)


def test_a_relations_name_stays_text_in_the_link(browser, workspace):
    browser.goto(relgraph.browse(workspace, ODD_RELATION, "facts").url)
    await_login(browser)
    assert draw(browser) == ({"NorlandCorp", "VexaInc"}, 1)


def test_browser_takes_the_style_sheet_and_the_favourites(browser, workspace):
    link = relgraph.browse(workspace)
    stored = "JSON.parse(localStorage['neo4j.grass'] ?? 'null')?.['node.Rule']?.caption"
    run_command(browser, ":style reset")
    browser.wait_for_function(f"{stored} === undefined")
    drop(browser, link.style)
    browser.wait_for_function(f"{stored} === '{{text}}'")

    drop(browser, link.favourites)
    browser.get_by_test_id("navigationFavorites").click()
    browser.get_by_test_id("expandFolder-relgraph").click()
    for name in relgraph.analyst_queries():
        expect(browser.get_by_test_id(f"scriptTitle-{name}")).to_be_visible()
    run_command(browser, ":param name => 'Laura Finch'")
    expect(browser.get_by_test_id("rawParamData").first).to_contain_text("Laura Finch")
    browser.get_by_test_id("scriptTitle-entity_graph").click()
    captions, _ = draw(browser, "browser-facts.png")
    assert {"PeterStone", "LauraFinchdidnotmarryPeterStone."} <= captions
    assert captions & {"LauraFinch→PeterStone", "PeterStone→LauraFinch"}

    run_command(browser, ":param {relation: 'Spouse', limit: 2}")
    expect(browser.get_by_test_id("rawParamData").first).to_contain_text("Spouse")
    browser.get_by_test_id("scriptTitle-facts_graph").click()
    assert draw(browser)[1] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_browse_without_a_display_prints_the_link_and_no_password(workspace, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    result = projects.relgraph_process("browse", "Spouse")
    assert relgraph.browse(workspace, "spouse").url in result.stdout
    assert "Password: in " in result.stdout and "Open the link" in result.stderr
    assert workspace.graph.address.password not in result.stdout + result.stderr


@pytest.fixture(scope="module")
def report(page, workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    text = (EXAMPLES / "harbour" / "03-lighthouse.txt").read_text()
    clara, henry = ([re.search(name, text).span()] for name in ("Clara Voss", "Henry Marsh"))
    facts = [
        {"relation": "spouse", "args": {"person": person, "spouse": spouse}}
        for person, spouse in [(clara, henry), (henry, clara)]
    ]
    gold = {"id": "harbour/03-lighthouse.txt", "level": "entity", "judged": ["spouse"]}
    (folder / "gold.jsonl").write_text(json.dumps(gold | {"facts": facts}))
    relgraph.write_report(workspace, folder / "report.html", gold=folder / "gold.jsonl", limit=3)
    report = page.context.new_page()
    report.goto((folder / "report.html").as_uri())
    return report


def test_the_report_leads_with_facts_and_says_what_it_left_out(report):
    facts, rules = report.locator("section", has=report.get_by_role("heading", name="spouse")).all()
    assert facts.locator(".stated .fact").count() == 3
    assert re.search(r"The 3 surest of \d+; \d+ left out", facts.inner_text())
    assert all(
        tag in ("denied", "only planned or possible")
        for tag in facts.locator(".unstated .tag").all_text_contents()
    )
    subgraph, hierarchy = rules.locator("svg.graph").all_text_contents()
    assert "marry.v.01" in subgraph and "{person} married {spouse}" in hierarchy
    assert rules.locator("polyline").count() == 1 and "recall 1.00" in rules.inner_text()
    for table in ("kept", "dropped"):
        assert rules.locator(f"table.{table} tr").count() == 1 + 3


def test_the_report_keeps_text_as_text_and_loads_nothing(report):
    odd = report.locator("section", has=report.get_by_role("heading", name=ODD_RELATION)).first
    assert odd.locator(".facts mark").all_text_contents() == ["Norland Corpbuyer", "Vexa Inctarget"]
    assert odd.locator(".facts").text_content().count(HOSTILE) == 2
    assert (report.locator("img, b, [src]").count(), report.locator("script").count()) == (0, 1)
    assert report.evaluate("performance.getEntriesByType('resource').length") == 0


def test_the_report_can_be_searched_and_fits_a_phone(report):
    report.get_by_label("Search the facts").fill("VEXA norland")
    expect(report.locator(".fact:visible")).to_have_count(1)
    report.get_by_label("Search the facts").fill("")
    report.set_viewport_size({"width": 390, "height": 800})
    assert not overflows(report) and report.locator(".outline:visible").count() > 1
    report.set_viewport_size({"width": 1200, "height": 800})


def test_the_reports_boxes_hold_their_text_and_do_not_overlap(report):
    assert report.evaluate("""() => [...document.querySelectorAll('svg.graph')].every(svg => {
        const boxes = [...svg.querySelectorAll('g')].map(g => g.getBoundingClientRect());
        const frames = [...svg.querySelectorAll('rect')].map(r => r.getBoundingClientRect());
        return boxes.every((a, i) => a.right <= frames[i].right + 1 && boxes.slice(0, i).every(
            b => a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom));
    })""")
