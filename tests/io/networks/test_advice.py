"""Each file here can be read in two ways. The reader asks, and its advice gives the right graph."""

import re
from itertools import chain

import pytest

from pulink.errors import InputError

CROSS = [(1, 1), (1, 2), (2, 1), (2, 3), (3, 2), (3, 3), (4, 1)]
RING = [(1, 2), (2, 3), (3, 4), (4, 1), (1, 3), (2, 1)]
WIDE = [(u, 1 + u * k % 23) for u in range(1, 41) for k in (1, 2, 3, 5, 7)]
GAPS = [(u * 3 // 2, v + v // 3) for u, v in WIDE]
SQUARE = ["0,1,1,0", "1,0,1,0", "1,1,0,1", "0,0,1,0"]


def rows(header, form, pairs=CROSS):
    return "\n".join([header, *(form.format(u=u, v=v, k=k) for k, (u, v) in enumerate(pairs))])


def matrix(columns, names):
    return "\n".join([columns, *map(",".join, zip(names, SQUARE, strict=True))])


def suggestions(message):
    """The options that a message spells out, as keywords."""
    found = [{"columns": pair} for pair in re.findall(r"--columns (\d+),(\d+)", message)]
    found += [{key: value} for key, value in re.findall(r"--(weight|separator) (\w+)", message)]
    flags = re.findall(r"--(no-)?(bipartite|header|skip-missing)", message)
    return found + [{flag.replace("-", "_"): not negated} for negated, flag in flags]


# The file, and the nodes and links that each suggestion leads to, in the message's order.
CASES = {
    "ids and names": (
        rows("geneId,geneSymbol,diseaseId,diseaseName,score", "{u},G{u},C{v},Disease {v},0.3"),
        [(7, 7)],
    ),
    "a header in a comment": (
        rows(
            "# Fields:\n# Chemical,ChemicalID,CasRN,Disease,DiseaseID\n#", "c{u},C{u},,d {v},M:{v}"
        ),
        [(7, 7)],
    ),
    "one name": (rows("gene,symbol,disease", "g{u},S{u},d{v}"), [(7, 7)]),
    "a name before a number": (rows("", "g{u}\tS{u}\t90{v}", WIDE), [(63, len(set(WIDE)))]),
    "ends with names": (
        rows("source_id,source_name,target_id,target_name", "D{u},drug {u},X{v},ill {v}"),
        [(7, 7)],
    ),
    "kinds and evidence": (
        rows("pmid,drug,drug_id,drug_type,gene,gene_id", "9{k},d{u},D{u},small,g{v},G{v}"),
        [(7, 7)],
    ),
    "triples": (rows("", "drug{u}\ttreats\tdisease{v}"), [(7, 7)]),
    "a source that is a database": (rows("drug,target,source", "D{u},P{v},KEGG"), [(7, 7)]),
    "flights": (rows("", "AA,24,P{u},{u},P{v},{v},,0,737", RING), [(4, 5)]),
    "two numberings": (rows("member,club", "{u},{v}"), [(7, 7), (4, 3)]),
    "two numberings without names": (
        rows("", "{u} {v}", [(1, 1), *WIDE]),
        [(63, 197), (40, len({frozenset(pair) for pair in WIDE if len(set(pair)) > 1}))],
    ),
    "two numberings with gaps": (
        rows("", "{u} {v}", GAPS),
        [(63, 196), (len({*chain(*GAPS)}), len({frozenset(p) for p in GAPS if p[0] != p[1]}))],
    ),
    "papers after the ends": (rows("", "TF{u}\tG{v}\tUnknown\tPMID{k}", WIDE), [(63, 196)]),
    "orders": (rows("order,customer,product", "{k}7,C{u},{v}", WIDE), [(63, 196)]),
    "numbered rows": (rows("", "{k},C{u},{v}", WIDE), [(63, 196)]),
    "years from and to": (
        rows("person,firm,from,to", "p{u},f{v},19{v:02},19{u:02}", WIDE),
        [(63, 196)],
    ),
    "names that R changed": (matrix(",HLA.A,B,C,D", ["HLA-A", *"BCD"]), [(8, 8), (4, 4)]),
    "names that R made up": (matrix(",V1,V2,V3,V4", "1234"), [(8, 8), (4, 4)]),
    "signs": ("a b 3\nb c -10\nc d 1\n", [(4, 2), (4, 3)]),
    "negative weights": ("from,to,weight\na,b,3\nb,c,-1\n", [(3, 1), (3, 2)]),
    "a flag": ("from,to,interacts\na,b,1\nb,c,0\n", [(3, 1), (3, 2)]),
    "a dash": ("a,b\nb,-\nc,-\nb,c\n", [(3, 2)]),
    "a database's null": ("1,2\n2,\\N\n2,3\n", [(3, 2)]),
    "an empty end": ("a,b\nb,\nb,c\n", [(3, 2)]),
    "unknown names": ("wer,wen\nAnn,Bob\nBob,Cy\n", [(3, 2), (5, 3)]),
    "two separators": ("a b\t1\nb c\t2\nc a\t3\n", [(6, 3), (3, 3)]),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("saved", ["plainly", "by a spreadsheet"])
def test_each_suggestion_gives_the_graph_that_it_promises(read, case, saved):
    text, expected = CASES[case]
    if saved != "plainly":
        text = text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig")
    with pytest.raises(InputError) as asked:
        read(text)
    graphs = [read(text, **options) for options in suggestions(str(asked.value))]
    assert [(graph.n_nodes, len(graph.edges)) for graph in graphs] == expected


def test_the_question_shows_the_numbered_columns(read):
    with pytest.raises(InputError, match=r"\n +2  symbol +S1 \| S1 \| S2\n"):
        read(CASES["one name"][0])


@pytest.mark.parametrize("form", ["{k},name {k}", "{k},name {k},City{v},Land{u}"])
def test_nothing_is_offered_for_a_table_of_nodes(read, form):
    with pytest.raises(InputError, match="one link a row") as asked:
        read(rows("", form, WIDE))
    assert not suggestions(str(asked.value))
