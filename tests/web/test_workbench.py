"""A real `relgraph serve`: its HTTP API, its guard, and an analyst's jobs in Chromium.

With RELGRAPH_SCREENSHOTS=docs/images, the tests retake the manual's picture.
"""

import csv
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2
import projects
import pytest
from chromium import overflows
from playwright.sync_api import expect

import relgraph
from relgraph import Document, limits

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = "<img src=x onerror=alert(1)>"
DEALS = [
    Document(
        "deal",
        "Norland Corp acquired Vexa Inc. It rained.",
        metadata={"title": "A deal", "url": "https://example.org/1"},
    ),
    Document("more", "Norland Corp acquired Quillon Ltd. It plans to acquire Oakum Inc."),
    Document("typo", "Norrland Corp acquired Pinnace Ltd."),
    Document(
        HOSTILE,
        f"Vexa Inc acquired Teal Corp and wrote {HOSTILE.upper()}.",
        metadata={"url": "javascript:alert(1)"},
    ),
]


@contextmanager
def serving(*options, **popen):
    command = projects.command("serve", "--port", 0, *options)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            base, token = re.fullmatch(
                r"(http://127.0.0.1:\d+)/\?token=(\S+)\n", process.stdout.readline()
            ).groups()
            with httpx2.Client(
                base_url=base,
                headers={"Authorization": f"Bearer {token}"},
                timeout=60,
                trust_env=False,
            ) as client:
                client.link = f"{base}/?token={token}"
                yield client
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def workspace(module_env, tmp_path_factory):
    relations = tmp_path_factory.mktemp("web") / "relations.toml"
    relations.write_text(projects.RELATIONS)
    with relgraph.Workspace(workers=1) as workspace:
        relgraph.run(workspace, [EXAMPLES / "harbour", *DEALS], relations, teacher="none")
        yield workspace


@pytest.fixture(scope="module")
def client(workspace):
    with serving("--workers", 1) as client:
        yield client


@pytest.fixture
def visit(page, client):
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto(client.link)
    return page


def one_fact(client, text):
    [fact] = client.get("/api/facts", params={"text": text}).json()["facts"]
    return fact


def test_twenty_clients_get_their_own_answers_from_a_rule_file_alone(workspace, tmp_path):
    relgraph.export_rules(workspace, tmp_path / "rules.jsonl")
    nothing = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J")} | {
        "RELGRAPH_HOME": str(tmp_path / "none")
    }
    names = [f"Anna {letter}olm" for letter in "BCDFGHJKLMNPRSTVWXYZ"]
    with (
        serving("--rules", tmp_path / "rules.jsonl", env=nothing) as client,
        ThreadPoolExecutor(20) as pool,
    ):

        def extract(name):
            [fact] = client.post("/api/extract", json={"text": f"{name} married Tom Hale."}).json()[
                "facts"
            ]
            return fact["args"]["person"]["entity"]

        assert list(pool.map(extract, names)) == names
        assert "--rules" in client.get("/api/facts").json()["detail"]
        assert "Try a sentence" in client.get("/").text
    assert not (tmp_path / "none").exists()


def test_the_api_finds_judges_and_describes_itself(client):
    [norland] = client.get("/api/entities", params={"text": "norland"}).json()["entities"]
    assert (
        client.get("/api/facts", params={"entity": norland["id"], "status": "stated"}).json()[
            "total"
        ]
        == 2
    )
    id = one_fact(client, "Quillon")["id"]
    assert (
        client.post("/api/verdicts", json={"fact": id, "verdict": "reject"}).json()["fact"][
            "verdict"
        ]
        == "reject"
    )
    assert [fact["id"] for fact in client.get("/api/verdicts").json()["facts"]] == [id]
    assert client.post("/api/verdicts", json={"fact": id, "verdict": "withdraw"}).json()["fact"][
        "asserted"
    ]
    assert {"/api/extract", "/api/verdicts"} <= client.get("/openapi.json").json()["paths"].keys()
    assert client.get(f"/api/facts/{'0' * 20}").status_code == 404
    assert client.post("/api/extract", content="{").status_code == 422


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"headers": {"Authorization": "Bearer wrong"}}, 401),
        ({"headers": {"Host": "example.org"}}, 403),
        ({"headers": {"Origin": "http://127.0.0.1:1"}}, 403),
        ({"json": {"text": "a" * (limits.MAX_REQUEST_CHARS + 1)}}, 413),
        ({"json": None, "content": [b" " * limits.MAX_REQUEST_BYTES, b"{}"]}, 413),
    ],
    ids=["token", "host", "origin", "text", "body"],
)
def test_the_guard(client, change, status):
    answer = client.post("/api/extract", **{"json": {"text": "Hello."}} | change)
    assert (answer.status_code, list(answer.json())) == (status, ["detail"])


def test_a_cookie_alone_changes_nothing_and_neither_does_a_get(client):
    form = {"id": one_fact(client, "Quillon")["id"], "verdict": "reject"}
    with httpx2.Client(base_url=client.base_url, trust_env=False) as browser:
        assert browser.get("/search?q=Norland").status_code == 401
        assert "HttpOnly" in browser.get(client.link).headers["set-cookie"]
        assert browser.post("/judge/fact", data=form).status_code == 403
        assert browser.get("/judge/fact", params=form).status_code == 405
    assert not one_fact(client, "Quillon")["verdict"]


def test_pages_answer_while_a_command_writes_and_a_verdict_says_that_it_must_wait(
    client, workspace
):
    with workspace.writing():
        assert "Quillon" in client.get("/facts?relation=acquired").text
        form = {"id": one_fact(client, "Quillon")["id"], "verdict": "reject"}
        busy = client.post("/judge/fact", data=form)
    assert busy.status_code == 409 and "Nothing was changed" in busy.text


def test_look_a_company_up_and_read_its_sentence_in_its_document(visit):
    assert "token" not in visit.url
    visit.keyboard.press("/")
    visit.keyboard.type("norland\n")
    visit.get_by_role("link", name="Norland Corp").click()
    expect(visit.locator("svg.neighbours a")).to_have_count(2)
    expect(visit.locator(".fact").last).to_contain_text("only planned")
    if folder := os.environ.get("RELGRAPH_SCREENSHOTS"):
        visit.screenshot(path=Path(folder) / "workbench.png")
    assert visit.get_by_role("link", name="source").get_attribute("href") == "https://example.org/1"
    visit.get_by_role("link", name="A deal").click()
    expect(visit.locator(".passage")).to_contain_text("It rained.")
    expect(visit.locator(".chosen mark")).to_have_text(["Norland Corpbuyer", "Vexa Inctarget"])


def test_filter_and_export_what_is_shown(visit):
    visit.get_by_role("link", name="acquired", exact=True).click()
    visit.get_by_label("Names with").fill("norland")
    visit.get_by_label("Order").select_option("by target")
    visit.get_by_role("button", name="Apply").click()
    expect(visit.locator(".fact")).to_have_count(2)
    with visit.expect_download() as download:
        visit.get_by_role("link", name="CSV").click()
    table = csv.DictReader(download.value.path().read_text().splitlines())
    assert [row["target"] for row in table] == ["Quillon Ltd", "Vexa Inc"]


def test_review_from_the_keyboard_with_undo(visit, client, workspace):
    def press(key, expected):
        visit.wait_for_load_state()
        visit.keyboard.press(key)
        expect(visit.locator("form.notice")).to_contain_text(expected)

    before = projects.plain_edges(workspace.graph)
    visit.get_by_label("Main").get_by_role("link", name="Review").click()
    press("r", "Rejected acquired")
    assert len(projects.plain_edges(workspace.graph)) == len(before) - 1
    press("u", "Undone")
    visit.get_by_role("link", name="Names").click()
    press("a", "Joined Norrland Corp and Norland Corp")
    assert ("ACQUIRED", "Norland Corp", "Pinnace Ltd") in projects.plain_edges(workspace.graph)
    press("u", "Undone")

    visit.goto(
        f"{client.base_url}/rule/{one_fact(client, 'Quillon')['evidence'][0]['rule_ids'][0]}"
    )
    press("r", "Rejected the rule")
    expect(visit.locator("#applying")).to_contain_text(
        re.compile(r"acquired now has \d+ facts, where it had")
    )
    press("u", "Undone")
    expect(visit.locator("#applying")).to_contain_text("are applied")
    assert projects.plain_edges(workspace.graph) == before


def test_correct_a_filler(visit, client):
    visit.goto(f"{client.base_url}/fact/{one_fact(client, 'Pinnace')['id']}")
    visit.get_by_label("target").fill("Pinnace Boats")
    visit.get_by_role("button", name="Save the correction").click()
    expect(visit.locator(".fillers")).to_contain_text("Pinnace Boats")
    visit.get_by_role("button", name="Undo").click()
    expect(visit.locator(".fillers")).to_contain_text("Pinnace Ltd")


def test_try_a_sentence_and_learn_why_one_gives_nothing(visit):
    visit.get_by_role("link", name="Try a sentence").click()
    visit.locator("textarea").fill("Eva Lind married Carl Moss. Eva Lind painted Carl Moss.")
    visit.get_by_role("button", name="Read it").click()
    expect(visit.locator(".card h2")).to_have_text(["spouse", "No fact"])
    expect(visit.locator(".card").last).to_contain_text("painted {spouse}” is no rule in use")


def test_every_page_fits_a_phone_and_keeps_text_as_text(visit, client):
    fact = one_fact(client, "Teal")
    visit.set_viewport_size({"width": 390, "height": 800})
    for path in [
        *("/", "/try", "/search?q=a", "/search?q=zzz", "/nowhere", f"/fact/{fact['id']}"),
        *(f"/{name}?relation=acquired" for name in ("facts", "rules", "browser", "review")),
        *("/meaning?relation=spouse", "/review?kind=rules&relation=spouse", "/review?kind=names"),
        f"/entity/{fact['entity_ids']['buyer']}",
        f"/rule/{fact['evidence'][0]['rule_ids'][0]}",
        f"/document?id={HOSTILE}",
    ]:
        assert visit.goto(f"{client.base_url}{path}").status == (404 if path == "/nowhere" else 200)
        assert not overflows(visit), path
        assert visit.locator("img, a[href^=javascript]").count() == 0
    expect(visit.locator("h1")).to_have_text(HOSTILE)
