"""Files in the forms that databases and programs give them."""

import io
import zipfile

import networkx as nx
import pytest

from pulink.errors import InputError

PATH = {"a-b", "b-c"}
VERTICES = '*Vertices 3\n1 "a" 0.1 0.2\n2 "b"\n3 c\n'
GEXF = (
    '<gexf xmlns="{}"><graph><nodes><node id="0" label="a"/><node id="1" label="b"/>'
    '<node id="2" label="c"/></nodes><edges><edge source="0" target="1" type="directed"/>'
    '<edge source="2" target="1" weight="2"/></edges></graph></gexf>'
)
GRAPHML = (
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="y"><key id="k" for="node" {}/>'
    '<key id="n" attr.name="n" attr.type="int"/><graph edgedefault="directed">{}'
    '<edge source="0" target="1"><data key="n">many</data></edge>'
    '<edge source="1" target="2" directed="false"/></graph></graphml>'
)


def graphml(key, form, names="abc"):
    node = '<node id="{}"><data key="k">{}</data></node>'
    return GRAPHML.format(key, "".join(node.format(i, form.format(n)) for i, n in enumerate(names)))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(*sheets, merged=""):
    """The least that a spreadsheet program accepts as .xlsx."""

    def cell(value):
        text = f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return text if isinstance(value, str) else f"<c><v>{value}</v></c>"

    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    relation = '<Relationship Id="r{}" Type="{}/{}" Target="{}"/>'
    related = "".join(relation.format(n, kind, "worksheet", f"worksheets/{n}.xml") for n in numbers)
    top = relation.format(0, kind, "officeDocument", "xl/workbook.xml")
    files = {
        "_rels/.rels": f"<Relationships>{top}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{related}</Relationships>",
    }
    for n, rows in zip(numbers, sheets, strict=True):
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' * bool(merged)
        sheet = f"<sheetData>{data}</sheetData>{merges}"
        files[f"xl/worksheets/{n}.xml"] = f"<worksheet {main}>{sheet}</worksheet>"
    return zipped(files)


FILES = {
    "described.net": f'# a tool\n*Network x\n*Description "5" disks\n{VERTICES}*Edges 2\n1 2\n2 3',
    "matrix.net": f"% a remark\n{VERTICES}*Matrix\n0 1 0\n1 0 1\n0 1 0\n",
    "project.paj": f'*Partition p\n*Vertices 3\n1\n1\n2\n*Network x\n{VERTICES}*Arcs :1 "r"\n'
    "1 2 1 c Blue\n*Edges\n2 3\n\n*Vector v\n*Vertices 3\n0.5\n1\n2\n",
    "odd.gml": 'graph [ # x\n node [ id 1 label "a" value inf ] node [ id 2 label "b" g [ x 1 ] ]'
    ' node [ id 3 label "&#99;" ] edge [ source 1 target 2 ] edge [ source 2 target 3 ] ]',
    "old.gexf": GEXF.format("http://www.gexf.net/1.3"),
    "gephi.graphml": graphml('attr.name="label"', "{}"),
    "yed.graphml": graphml(
        'yfiles.type="nodegraphics"', "<y:S><y:NodeLabel>{}</y:NodeLabel></y:S>"
    ),
    "trailing.csv": ",a,b,c,\na,0,1,0,\nb,1,0,1,\nc,0,1,0,\n",
    "capitals.csv": "KIND,FROMNODEID,TONODEID\nx,a,b\ny,b,c\n",
    "arrows.txt": "a->b\nb->c\n",
    "quotes.tsv": 'a\tb\tplain\nb\tc\t"rcsb pdb":1abc\n',
    "one.zip": zipped({"net/edges.sif": "a pp b\nb pp c\n", "__MACOSX/net/._edges.sif": "x"}),
    "titled.xlsx": workbook([["My links"], ["from", "to", "n"], ["a", "b", 1], ["b", "c", 2]], []),
    "merged.xlsx": workbook([["bait", "prey"], ["b", "a"], ["", "c"]], merged="A2:A3"),
    "commas.sif": "a,binds to,b\nb,pd,c\n",
    "headed.sif": "My links\nsource\tmetaedge\ttarget\na\tpp\tb\nb\tpd\tc\n",
    "pasted.xlsx": workbook([["a,b"], ["b,c"]]),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FILES)
def test_valid_files_are_read(read, links, name):
    graph = read(FILES[name], name)
    assert (links(graph), graph.n_nodes) == (PATH, 3)


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (workbook([[1, 2], [2, 300000]]), "e.xlsx", {"1-2", "2-300000"}),
        ("from,to\n99999,100000\n1e+05,7\n", "e.csv", {"100000-99999", "100000-7"}),
        ("from,to\n1,3000\n3e3,7.0\n3.0E+03,-1\n", "e.csv", {"1-3000", "3000-7", "-1-3000"}),
        ("from,to\na,3e3\nb,3000\nb,1\n", "e.csv", {"3000-a", "3000-b", "1-b"}),
        ("from,to\n007,7\n7.0,8\n", "e.csv", {"007-7", "7-8"}),
        ("0.000000e+00 1.000000e+00\n1.000000e+00 2.000000e+00\n", "e.txt", {"0-1", "1-2"}),
        ("New York -> Rome\nRome -> Los Angeles\n", "e.txt", {"New York-Rome", "Los Angeles-Rome"}),
        ("0 1 0 1\n1 1 1 0\n", "e.txt", {"1-2", "1-4", "2-2", "2-3"}),
        (
            "plant,bee,fly,moth\nrose,3,0,0\nlily,0,7,1\n",
            "e.csv",
            {"bee-rose", "fly-lily", "lily-moth"},
        ),
        ("*Vertices 3 1\n*Matrix\n0 2\n", "g.net", {"1-3"}),
    ],
    ids=range(10),
)
def test_ids_come_out_as_meant(read, links, content, name, expected):
    assert links(read(content, name)) == expected


def test_a_sheet_is_chosen_by_name_or_number(read, links):
    book = workbook([["a", "b"]], [["b", "c"]])
    with pytest.raises(InputError, match=r"(?s)--sheet S1 .*--sheet S2 "):
        read(book, "e.xlsx")
    for sheet in ("S2", "s2", 2):
        assert links(read(book, "e.xlsx", sheet=sheet)) == {"b-c"}
    with pytest.raises(InputError, match="its sheets are S1, S2"):
        read(book, "e.xlsx", sheet="S3")
    with pytest.raises(InputError, match="not a workbook"):
        read("a,b", sheet="S1")


@pytest.mark.parametrize(
    "edge",
    [
        '><spells><spell timestamp="{}"/><spell timestamp="2009"/></spells></edge>',
        '><spells><spell start="{}" end="2008"/><spell start="2009"/></spells></edge>',
        ' timestamps="&lt;[{}, 2009]&gt;"/>',
        ' intervals="&lt;[{}, 2008]; [2009, 2010]&gt;"/>',
    ],
)
def test_each_of_gephis_spells_is_an_event(read, edge):
    edges = (f'<edge source="a" target="{t}"{edge.format(t)}' for t in (2001, 2002, 2003))
    text = f"<gexf><graph>{''.join(edges)}</graph></gexf>"
    assert read(text, time="timestamp").events.time.tolist() == [2001, 2002, 2003, *[2009] * 3]
    assert read(text).weights is None


def test_a_mark_for_no_id_may_be_declared_an_id(read, links):
    assert links(read("a,?\n?,NA\n", skip_missing=False)) == {"?-a", "?-NA"}


def test_gml_edges_in_other_lists_are_counted(read, links):
    graph = read("graph [ edge [ source 1 target 2 ] a [ edge [ source 2 target 3 ] ] ]", "g.gml")
    assert links(graph) == {"1-2"}
    assert graph.notes[1:] == ("Skipped 1 edge not directly inside `graph [ ... ]`.",)


def test_names_that_repeat_become_labels(read):
    graph = read(graphml('attr.name="label"', "{}", "aab"), "g.graphml")
    assert (graph.ids.tolist(), graph.labels.tolist()) == (["0", "1", "2"], ["a", "a", "b"])


def test_biogrid_keeps_unnamed_genes_apart(read, links):
    kinds = ["BioGRID ID", "Systematic Name", "Official Symbol"]
    names = [f"{kind} Interactor {end}" for kind in kinds for end in "AB"]
    header = "\t".join(["#BioGRID Interaction ID", *names])
    graph = read(header + "\n1\t7\t8\t-\tS8\tG7\tG8\n2\t8\t9\tS8\t-\tG8\t-\n")
    assert (links(graph), graph.labels.tolist()) == ({"7-8", "8-9"}, ["G7", "G8", ""])
    assert f"{names[3]} = ignored, {names[4]} and {names[5]} = node names" in graph.notes[0]


@pytest.mark.parametrize(("kind", "ignored"), [("Undirected", False), ("binds", True)])
def test_gephis_column_of_directions_is_not_called_ignored(read, kind, ignored):
    graph = read(f"Source,Target,Type\na,b,{kind}\nb,c,{kind}\n", directed=True)
    assert ("Type = ignored" in graph.notes[0], len(graph.edges)) == (ignored, 2 if ignored else 4)


@pytest.mark.parametrize(
    "header", ["", "#ID(s) interactor A\tID(s) interactor B" + "\tx" * 40 + "\n"]
)
def test_mitab_has_negative_results_and_rows_with_one_end(read, links, header):
    rows = [("db:a", "db:b", "false"), ("db:b", "db:c", "true"), ("db:d", "-", "false")]
    graph = read(
        header + "\n".join("\t".join([a, b, *"-" * 33, no, *"-" * 6]) for a, b, no in rows)
    )
    assert links(graph) == {"db:a-db:b"}
    assert graph.ids[graph.non_links].tolist() == [["db:b", "db:c"]]
    assert "Dropped 1 row without an end" in " ".join(graph.notes)


def test_a_zero_in_one_of_strings_channels_is_a_link(read, links):
    assert (
        links(read("protein1 protein2 fusion_score combined_score\na b 0 500\nb c 9 700")) == PATH
    )


LINKS = "".join(f"{u} {v}\n" for u, v in nx.les_miserables_graph().edges)
REFUSED = [
    (zipped({"a.csv": "a,b", "b.csv": "b,c"}), "e.zip", "holds 2 files"),
    (b"PK\3\4", "e.zip", "damaged"),
    ("a\tb\n", "e.xls", "text under a workbook's name.*--separator tab$"),
    ("<html><table>", "e.xls", "a web page"),
    ("bait,prey\na,b\n,c\nb,c\n,d\n", "e.csv", "line 3: .*merged cells"),
    (b"PAR1", "e.parquet", "not a whole Parquet"),
    (workbook([["a", "b"]], [["b", "c"]]), "e.xlsx", "2 sheets"),
    ("graph [" + " a [" * 5000 + " ]" * 5001, "g.gml", r"no `edge \[ ... ]`, only `a`\.$"),
    ("graph [ node [ id 1 ] Edge [ source 1 target 2 ] ]", "g.gml", "only `node`, `Edge`"),
    ("graph [ a [ edge [ source 1 target 2 ] ] ]", "g.gml", "1 edge not directly inside"),
    ("graph [ ] edge [ source 1 target 2 ]", "g.gml", "1 edge not directly inside"),
    ("graph [" + " a [" * 5000, "g.gml", "never closed"),
    ("graph [ ] graph [ ]", "g.gml", "one outermost .* has 2"),
    ("a [ graph [ ] ]", "g.gml", "one outermost .* has 0"),
    ("<graphml><graph><link/></graph></graphml>", "g.graphml", "no <edge>, only <link>"),
    ("<gexf><graph>" + "<a>" * 5000 + "</a>" * 5000 + "</graph></gexf>", "g.gexf", "only <a>"),
    ("%%MatrixMarket matrix coordinate pattern general\n20000000 20000000 1\n2 1", "g", "nodes"),
    ("1.23457E+11,5\n5,6\n", "e.csv", "a spreadsheet has rounded"),
    ('SUID,interaction,name\n1,pp,"a (pp) b"\n2,pp,"b (pp) c"\n', "e.csv", "in one cell"),
    ("New York -> Rome 3\nRome -> Los Angeles 2\n", "e.txt", "numbers after ids"),
    ("# a\nb 1\nc 2\n# b\nc 1\nd 3\n", "e.txt", "LGL"),
    ("1 Ann\n2 Bob\n3 Cy\n#\n1 2\n2 3\n", "e.txt", "TGF"),
    ("\n".join(nx.generate_multiline_adjlist(nx.path_graph(4))), "e.txt", "multi-line"),
    (LINKS + "Total 254\n", "e.txt", "line 255: .* a row of sums"),
    (",x,y,Total\na,1,0,1\nb,0,1,1\nTotal,1,1,2\n", "e.csv", "a row of sums"),
    (",w,x,y,z\na,1,0,1,0\nb,0,1,one,0\nc,0,0,1,1\n", "e.csv", "line 3: .*'one' is no number"),
    ("1 2\n2 3\n3 1\nEdges: 3\n", "e.txt", "line 4: .* a remark"),
    (LINKS + "created yesterday\n", "e.txt", "line 255: .* a remark"),
    ("source target\nVon Nach\n" + LINKS, "e.txt", "line 2: "),
    ("source,target,weight\ntext,text,kg\n1,2,3\n" + "2,3,4\n" * 12, "e.csv", "line 2: "),
    ("from,to,weight\na,b,1e308\na,b,1e308\nb,c,1\n", "e.csv", "too large to add up"),
    ("c a graph\np edge 3 2\ne 1 2\ne 2 3\n", "e.txt", "DIMACS"),
]


@pytest.mark.parametrize(("content", "name", "message"), REFUSED, ids=range(len(REFUSED)))
def test_refusals_name_the_cause(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)
