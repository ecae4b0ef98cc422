import bz2
import csv
import gzip
import io
import lzma
import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from pulink.errors import InputError
from pulink.io.networks.read import read_graph

PATH = {"ann-bob", "bob-cy", "cy-di"}
CSV = "ann,bob\nbob,cy\ncy,di\n"


@pytest.mark.parametrize("separator", [" ", "   ", "\t", ",", ", ", ";", " ; ", "|", "::", " \t"])
@pytest.mark.parametrize(
    "top", ["", "Source,Target\n", "#node1,node2\n", "My network\n\nfrom,to\n", "Friends\n", "\n\n"]
)
def test_layouts_give_the_same_graph(read, links, separator, top):
    newline = ["\n", "\r\n", "\r"][len(separator + top) % 3]
    assert links(read((top + CSV).replace(",", separator).replace("\n", newline))) == PATH


@pytest.mark.parametrize(
    "text",
    [
        CSV.rstrip(),
        "ann,bob\n\n , \nbob,cy\n,\ncy,di\n,\n",
        "ann,bob,\nbob,cy,\ncy,di,\n",
        'Friends;;\n;;\nsource,target;;\n"ann",bob;;\n;;\nbob,cy;;\ncy,di;;\n;;\n',
        "sep=;\nann;bob\nbob;cy\ncy;di\n",
        '"ann","bob"\n"bob", "cy"\n"cy","di"\n',
        "# a remark, in prose\nann,bob\n% another\nbob,cy\n#di,ann\ncy,di\n",
        "ann bob # old friends\nbob cy\ncy di\n",
        "ann\tbob\nbob cy\ncy  di\n",
        "ann -> bob\nbob -> cy\ncy -> di\n",
        "ann bob 0,5\nbob cy 1,5\ncy di 2,5\n",
        "ann;bob;0,5\nbob;cy;1,5\ncy;di;2,5\n",
        "ann bob\nbob cy 0.5\ncy di\n",
        "ann,bob,x;y\nbob,cy,y;z\ncy,di,x;z\n",
        "ann bob {}\nbob cy {'weight': 2, 'kind': 'x y'}\ncy di {}\n",
        "Friends of ours, 2024, version 2\n" + CSV,
        "Friends,\n,\nSource,Target\n" + CSV,
        "Exported,yesterday\nSource,Target\n" + CSV,
        "source,target\nann,bob\nsource,target\nbob,cy\ncy,di\n",
        "```\n" + CSV + "```\n",
        "wer,wen,type\nann,bob,x\nbob,cy,x\ncy,di,y\n",
        "People,,Details\n#p,q,r\nann,bob,x\nbob,cy,x\ncy,di,y\n",
        ",ann,bob\n,bob,cy\n,cy,di\n",
        "ann\t\tbob\nbob\t\tcy\ncy\t\tdi\n",
        "TF,Gene\n" + CSV,
        ",,Friends\n,source,target\n,ann,bob\n,bob,cy\n,cy,di\n",
        "| source | target |\n|---|---|\n| ann | bob |\n| bob | cy |\n| cy | di |\n",
        "Person A,Person B\n" + CSV,
        "0,1\n" + CSV,
        "u,v\n" + CSV,
        "wer,wen,Gewicht\nann,bob,1\nbob,cy,2\ncy,di,3\n",
        ",p,q\n0,ann,bob\n1,bob,cy\n2,cy,di\n",
        "0,ann,bob\n1,bob,cy\n2,cy,di\n",
        '"from" "to"\n"1" "ann" "bob"\n"2" "bob" "cy"\n"3" "cy" "di"\n',
        "Id,Source,Target\ne7,ann,bob\ne8,bob,cy\ne9,cy,di\n",
        "weight,source,target\n1,ann,bob\n1,bob,cy\n2,cy,di\n",
        "head,relation,tail\nann,likes,bob\nbob,hates,cy\ncy,likes,di\n",
        "source,target,date\nann,bob,2020-01-01\nbob,cy,2020-01-02\ncy,di,\n",
        'source,target,note\nann,bob,"two\n\nlines"\nbob,cy,"a ""b"""\ncy,di,\n',
        "source,target,weight\nann,bob\nbob,cy,NA\ncy,di,2\n",
        "source,target,directed\nann,bob,false\nbob,cy,true\ncy,di,false\n",
    ],
)
def test_quirks_give_the_same_graph(read, links, text):
    graph = read(text)
    assert links(graph) == PATH
    assert graph.n_nodes == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, links, encoding):
    assert links(read("Zürich,Genève\nGenève,€\n".encode(encoding))) == {
        "Genève-Zürich",
        "Genève-€",
    }


@pytest.mark.parametrize(("suffix", "packer"), [("GZ", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_read_only_when_whole(read, links, suffix, packer):
    packed = packer.compress(CSV.encode())
    assert links(read(packed, f"EDGES.CSV.{suffix}")) == PATH
    with pytest.raises(InputError, match="cut short"):
        read(packed[:-12], f"edges.csv.{suffix}")


def test_ids_stay_text(read):
    ids = ["NA", "nan", "null", "001", "1", "1.0", "45670945678", "Zürich", "=1+1", "<script>"]
    graph = read(
        "".join(f"{a},{b}\n" for a, b in zip(ids, ids[1:] + ids[:1], strict=True)),
        skip_missing=False,
    )
    assert sorted(graph.ids) == sorted(ids)
    assert len(graph.edges) == len(ids)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x#1 x#2\n", {"x#1-x#2"}),
        ("breast cancer\tBRCA1\n", {"BRCA1-breast cancer"}),
        ('"Smith, J.",Lee\n', {"Lee-Smith, J."}),
        ('"New York" "Rome"\n', {"New York-Rome"}),
        ("Smith, J.\tLee, K.\n", {"Lee, K.-Smith, J."}),
        ("Jo Li,Li Bo\nLi Bo,Bo Jo\n", {"Jo Li-Li Bo", "Bo Jo-Li Bo"}),
        ("gi|1 gi|2\ngi|2 gi|3\n", {"gi|1-gi|2", "gi|2-gi|3"}),
        ("Drug::1,Gene::2\n", {"Drug::1-Gene::2"}),
        ("#ai,#ml\n#ml,ann\nann,#ai\n", {"#ai-#ml", "#ml-ann", "#ai-ann"}),
        ("#ai,ann\n#ml,ann\n", {"#ai-ann", "#ml-ann"}),
        ("5'UTR\t3\" disk\n", {"3\" disk-5'UTR"}),
        ("node1 node2\nnode3 node4\n", {"node1-node2", "node3-node4"}),
        ("geneA,geneB\ngeneC,geneD\n", {"geneA-geneB", "geneC-geneD"}),
        ("a b\nc d\n", {"a-b", "c-d"}),
        ("0 1\n2 3\n", {"0-1", "2-3"}),
        ("1 2 1\n2 3 1\n3 1 2\n", {"1-2", "2-3", "1-3"}),
        ("root 1\n1 2\n", {"1-root", "1-2"}),
        ("quelle ziel\n1 2\n", {"1-2"}),
        ("Arznei,Ziel\nD1,P1\nD2,P1\nD2,P2\n", {"D1-P1", "D2-P1", "D2-P2"}),
    ],
)
def test_ids_and_first_rows_survive(read, links, text, expected):
    assert links(read(text)) == expected


def test_merges_loops_and_unused_columns_are_reported(read):
    graph = read("source,target,kind\na,b,x\nb,a,x\na,b,y\na,a,x\nc,c,x\n")
    assert graph.edges.tolist() == [[0, 1]]
    notes = " ".join(graph.notes)
    for told in ("2 repeats", "2 self-loops", "kind = ignored", "1 node without a link"):
        assert told in notes


@pytest.mark.parametrize(
    ("name", "yes", "no"),
    [("label", 1, 0), ("label", 1, -1), ("Weight", 0.3, "0.0"), ("label", "TRUE", "FALSE")],
)
def test_a_named_label_or_zero_weight_is_no_link(read, links, name, yes, no):
    text = f"source,target,{name}\na,b,{yes}\nb,c,{no}\n"
    graph = read(text)
    assert links(graph) == {"a-b"}
    assert graph.ids[graph.non_links].tolist() == [["b", "c"]]
    assert f"1 row for known non-links, by {name}" in " ".join(graph.notes)
    assert links(read(text, weight="none")) == {"a-b", "b-c"}


@pytest.mark.parametrize(
    "text",
    [
        "a b 1\nb c 0\n",
        "a b 2.5\nb c 0\n",
        "a b 1\nb c -1\n",
        "a b {}\nb c {'weight': -2}\n",
        "source,target,is_link\na,b,true\nb,c,false\n",
        "source,target,score,x\na,b,0.4,1\nb,c,0,2\n",
        "source,target,interacts\na,b,1\nb,c,0\n",
        "source,target,weight\na,b,0.5\nb,c,-0.5\n",
    ],
)
def test_an_unclear_weight_needs_the_users_word(read, links, text):
    with pytest.raises(InputError, match="--weight none"):
        read(text)
    assert links(read(text, weight=3)) == {"a-b"}
    assert links(read(text, weight="none")) == {"a-b", "b-c"}


def test_bipartite_sides_have_their_own_ids(read):
    rows = "1 1\n1 2\n2 1\n"
    for graph in (read("% bip unweighted\n" + rows), read(rows, bipartite=True)):
        assert (graph.ids.tolist(), graph.n_left) == (["1", "2", "1", "2"], 2)
        assert graph.edges.tolist() == [[0, 2], [0, 3], [1, 2]]
    with pytest.raises(InputError, match="--bipartite"):
        read("userId movieId\n" + rows)
    assert read("userId movieId\n" + rows, bipartite=False).n_nodes == 2
    assert "--bipartite" in read("a x\na y\nb x\n").notes[-1]


def test_options_name_the_columns(read, links):
    text = "p,q,r\nann,x,bob\nbob,y,cy\ncy,x,di\n"
    assert links(read(text, columns=("P", "r"))) == PATH
    assert links(read(text, columns=(1, 3), header=True)) == PATH
    assert links(read(CSV.replace(",", "~"), separator="~")) == PATH
    assert "source-target" in links(read("source,target\n" + CSV, header=False))
    with pytest.raises(InputError, match="no single column 'nope'"):
        read(text, columns=("p", "nope"))


def test_a_lonely_first_row_of_words_needs_the_users_word(read):
    text = "wer,wen\n" + "".join(f"{u},{v}\n" for u, v in nx.les_miserables_graph().edges)
    with pytest.raises(InputError, match=r"(?s)line 1: .*--header .*--no-header"):
        read(text)
    assert len(read(text.replace("\n", "\n\n", 1)).edges) == 254
    assert len(read(text, header=True).edges) == 254
    assert len(read(text, header=False).edges) == 255


@pytest.mark.parametrize("form", ["{odd}{rest}", "source,target\n{odd}{rest}", "{rest}{odd}"])
def test_a_lonely_row_of_odd_ids_is_a_link_where_all_links_stand_alone(read, links, form):
    matching = "".join(f"n{i},m{i}\n" for i in range(15))
    graph = read(form.format(odd="=1+1,<b>\n", rest=matching))
    assert links(graph) == {"<b>-=1+1", *(f"m{i}-n{i}" for i in range(15))}
    path = "".join(f"n{i},n{i + 1}\n" for i in range(30))
    for odd, rest in [("=1+1,<b>\n", path), ("(c) 2020,Our Lab\n", matching)]:
        with pytest.raises(InputError, match="could be"):
            read(form.format(odd=odd, rest=rest))


def test_a_long_matching_without_a_header_may_be_a_list_of_ids_and_names(read):
    text = "".join(f"n{i},m{i}\n" for i in range(30))
    with pytest.raises(InputError, match="Pass --columns"):
        read(text)
    assert len(read(text, columns=(1, 2)).edges) == 30


def test_one_id_in_two_spellings(read):
    assert read("Zu\u0308rich a\nZ\u00fcrich b\n").n_nodes == 3
    assert read("".join(f"{u},{v}.0\n" for u, v in nx.cycle_graph(12).edges)).n_nodes == 12
    assert "'TP53' and 'Tp53'" in " ".join(read("TP53 a\nTp53 b\n").notes)


def test_a_size_line_is_no_link(read):
    rows = "".join(f"{u} {v}\n" for u, v in nx.karate_club_graph().edges)
    for top in ("34 78\n", "34 34 78\n", "34\n"):
        graph = read(top + rows)
        assert (graph.n_nodes, len(graph.edges)) == (34, 78)


def test_a_file_short_of_its_announced_links_is_flagged(read):
    assert "cut short" in " ".join(read("# Nodes: 3 Edges: 3\n1 2\n2 3\n").notes)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "e.csv", "is empty"),
        ("# nothing\n\n", "e.csv", "is empty"),
        ("source,target\n", "e.csv", "no rows of links"),
        ("a a\n", "e.txt", "no link.*self-loop"),
        ("a\nb\nc\n", "e.txt", "line 1: a link needs two ends"),
        ("a,b\n\nc\nc,d\n", "e.csv", "line 3: a link needs two ends"),
        ("a,b\nb,c\nc,", "e.csv", "line 3: a link needs two ends"),
        ("a b\nbreast cancer b\nb c\n", "e.txt", "line 2: this row has 3 fields"),
        ("source,target\na,b\nSmith, J.,b\n", "e.csv", "line 3: this row has 3 fields"),
        ("1 2 3 4\n2 3\n3 4 5\n", "e.txt", "adjlist"),
        ('a,b\n"b,c\nc,d\n', "e.csv", "line 2: a quote is not closed"),
        ("a likes b\nb hates c\nc likes a\n", "e.txt", "--columns 1,3"),
        ("a,b\n#N/A,b\n", "e.csv", "line 2: #N/A is a spreadsheet's error"),
        ("source,target\n,b\na,b\n", "e.csv", "line 2: a link needs two ends"),
        ("0.5,1,a,b\n0.7,2,b,c\n", "e.csv", "--columns 3,4"),
        ("a b\t1\nb c\t2\nc a\t3\n", "e.txt", "(?s)--separator tab .*--separator space"),
        ("".join(f"d{i} treats s{i % 4}\n" for i in range(12)), "e.txt", "--columns 1,3"),
        ("".join(f"e {i} {i + 1}\n" for i in range(12)), "e.txt", "--columns 2,3"),
        ("".join(f"{i} {i // 2} {11 - i}\n" for i in range(12)), "e.txt", "cannot tell which"),
        ("(1, 2)\n(2, 3)\n", "e.txt", "brackets"),
        ("<!DOCTYPE html>\n<p>Not found</p>", "e.csv", "web page"),
        ('{"nodes": [1, 2], "links": []}', "e.txt", "JSON"),
        (b"PK\3\4\0\0", "e.XLSX", "not a whole workbook"),
        (b"PK\3\4\0\0", "e.csv", "not plain text"),
    ],
)
def test_refusals_name_the_cause(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


@pytest.mark.parametrize("seed", range(12))
def test_any_saved_graph_comes_back_whatever_the_order_of_its_rows(read, seed):
    rng = random.Random(seed)
    style = rng.choice(["{}", "n{}", "Smith, J{}", "New York {}", "a;b|{}", 'the "{}" one'])
    drawn = nx.gnm_random_graph(rng.randint(8, 40), rng.randint(15, 80), seed=seed)
    pairs = [(style.format(u), style.format(v)) for u, v in drawn.edges]
    extras = [rng.random(), "2020-01-01"][: rng.randint(0, 2)]
    header = [["from", "to", "weight", "date"][: 2 + len(extras)]] * rng.randint(0, 1)
    graphs = []
    for delimiter in ",;\t |":
        rng.shuffle(pairs)
        text = io.StringIO()
        rows = [[*rng.sample(pair, 2), *extras] for pair in pairs]
        csv.writer(text, delimiter=delimiter).writerows(header + rows)
        graphs.append(read(text.getvalue()))
    for graph in graphs:
        assert set(map(frozenset, graph.ids[graph.edges])) == set(map(frozenset, pairs))
        assert np.array_equal(graph.ids, graphs[0].ids)
        assert np.array_equal(graph.edges, graphs[0].edges)


@pytest.mark.parametrize("make", [nx.karate_club_graph, nx.les_miserables_graph])
def test_what_pandas_and_networkx_write(read, links, make):
    graph = make()
    frame = nx.to_pandas_edgelist(graph)
    texts = [
        frame.to_csv(),
        frame.to_csv(index=False, header=False, sep="\t"),
        pd.DataFrame(list(graph.edges)).to_csv(),
        frame.to_string(),
        frame.to_markdown(index=False, tablefmt="tsv"),
        "\n".join(nx.generate_edgelist(graph)),
        "\n".join(nx.generate_edgelist(graph, delimiter=",")),
    ]
    for text in texts:
        assert links(read(text)) == links(read_graph(graph)), text[:80]


def test_one_line_gives_the_separator_the_encoding_and_the_roles(read):
    text = "to;from;weight;year;by\nZürich;b;2;2001;x\nb;c;3;2002;x\nc;d;1;2003;x\n"
    assert read(text.encode("cp1252"), time="year").notes[0] == (
        "edges.txt: semicolon-separated, Windows-1252, with a header. Columns: to = target, "
        "from = source, weight = weight, year = time, by = ignored."
    )


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "utf-16-le"])
def test_a_given_encoding(read, links, encoding):
    graph = read("from,to\nПфж,b\n".encode(encoding), encoding=encoding)
    assert (links(graph), encoding in graph.notes[0]) == ({"b-Пфж"}, True)
    with pytest.raises(InputError, match="klingon is unknown"):
        read(CSV, encoding="klingon")


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("kind=binds", {"a-b", "c-d"}),
        (["kind=binds", "4=2"], {"a-b"}),
        (["kind=binds", "kind=blocks"], {"a-b", "b-c", "c-d"}),
        ({"kind": "blocks", "n": [2, 3]}, {"b-c"}),
        ("from=a", {"a-b"}),
    ],
)
def test_where_keeps_rows(read, links, where, expected):
    text = "from,to,kind,n\na,b,binds,2.0\nb,c,blocks,2\nc,d,Binds,3\nd,,other,4\n"
    graph = read(text, where=where)
    assert (links(graph), graph.n_nodes) == (expected, len(set("-".join(expected)) - {"-"}))


def test_where_serves_other_formats_and_names_what_it_lacks(read, links):
    network = nx.Graph([("a", "b", {"kind": "pp"}), ("b", "c", {"kind": "pd"})])
    assert links(read_graph(network, where="kind=pd")) == {"b-c"}
    assert links(read("a pp b\nb pd c\n", "g.sif", where="2=pd")) == {"b-c"}
    for where, message in [("3=z", r"never 'z'. It holds 'x' \(2\)"), ("3", "COLUMN=VALUE")]:
        with pytest.raises(InputError, match=message):
            read("a,b,x\nb,c,x\n", where=where)


def test_ids_that_a_spreadsheet_made_dates_of_are_named(read):
    rows = "".join(f"G{i},G{i + 1}\n" for i in range(12))
    note = read(f"{rows}1-Mar,G1\nSep-02,G2\nG3,G5\n").notes[-1]
    assert "into dates" in note and "1-Mar, Sep-02" in note
    assert "dates" not in " ".join(read(rows + "MARCH1,G1\n").notes)
