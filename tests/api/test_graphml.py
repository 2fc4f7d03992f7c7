from xml.etree import ElementTree

import networkx

import relgraph


def exported(workspace):
    relgraph.export_graph(workspace, "graph.graphml")
    return networkx.read_graphml("graph.graphml")


def test_the_label_is_a_caption_and_the_kind_is_beside_it(finished):
    drawn = exported(finished)
    nodes = [node for _, node in drawn.nodes(data=True)]
    shown = {"Entity": "name", "Relation": "name", "Rule": "text", "Sentence": "text"}
    shown |= {"Document": "id", "Synset": "id", "Fact": "caption"}
    assert {node["kind"] for node in nodes} == shown.keys()
    assert all(node["label"] == node[shown[node["kind"]]] for node in nodes)
    edges = {(edge["label"], edge["kind"]) for *_, edge in drawn.edges(data=True)}
    assert {("SPOUSE", "SPOUSE"), ("ARG", "ARG")} <= edges
    # Older Gephis read the key "d3" as the caption, whatever attribute it declares.
    assert "d3" not in {key.get("id") for key in ElementTree.parse("graph.graphml").getroot()}


def test_a_users_property_of_the_same_name_is_kept(finished):
    finished.graph.run_text(
        "MATCH (anna:Entity {name: 'Anna Berg'})-[edge:SPOUSE]-() "
        "SET anna:Checked, anna.label = 'mine', anna.property_label = 'mine too', anna.Kind = 3, "
        "edge.label = 'on the edge'",
        write=True,
    )
    drawn = exported(finished)
    (anna,) = (node for _, node in drawn.nodes(data=True) if node["label"] == "Anna Berg")
    assert set(anna["kind"].split(":")) == {"Entity", "Checked"}
    kept = (anna["property_label"], anna["property_property_label"], anna["property_Kind"])
    assert kept == ("mine", "mine too", 3)
    (edge,) = (edge for *_, edge in drawn.edges(data=True) if edge["kind"] == "SPOUSE")
    assert (edge["label"], edge["property_label"]) == ("SPOUSE", "on the edge")
