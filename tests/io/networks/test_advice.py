"""Each file here can be read in two ways. The reader asks, and its advice gives the right graph."""

import random
import re
import shlex
from itertools import chain

import click
import pandas as pd
import pytest

from pulink.cli.options import reader_options
from pulink.errors import InputError
from pulink.io.networks.read import read_graph

CROSS = [(1, 1), (1, 2), (2, 1), (2, 3), (3, 2), (3, 3), (4, 1)]
RING = [(1, 2), (2, 3), (3, 4), (4, 1), (1, 3), (2, 1)]
WIDE = [(u, 1 + u * k % 23) for u in range(1, 41) for k in (1, 2, 3, 5, 7)]
GAPS = [(u * 3 // 2, v + v // 3) for u, v in WIDE]
SQUARE = ["0,1,1,0", "1,0,1,0", "1,1,0,1", "0,0,1,0"]


def rows(header, form, pairs=CROSS):
    return "\n".join([header, *(form.format(u=u, v=v, k=k) for k, (u, v) in enumerate(pairs))])


def matrix(columns, names):
    return "\n".join([columns, *map(",".join, zip(names, SQUARE, strict=True))])


@click.command()
@reader_options
def parse(reading):
    click.get_current_context().obj.update(reading)


def suggestions(message):
    """The options that a message spells out, as a shell would pass them on."""
    offers = re.findall(r"(?m)^  (--.*?)  +if ", message) or re.findall(r", pass (--.*)$", message)
    for offer in offers:
        parse.main(shlex.split(offer), standalone_mode=False, obj=(options := {}))
        yield options


def drawn(seed, count, *sizes):
    """Distinct rows of numbers from 1, each column up to its size."""
    rng = random.Random(seed)
    return list(dict.fromkeys(tuple(rng.randint(1, n) for n in sizes) for _ in range(count)))


def size(pairs, two_sides=False):
    if two_sides:
        return sum(len(set(end)) for end in zip(*pairs, strict=True)), len(set(pairs))
    return len({*chain(*pairs)}), len({frozenset(pair) for pair in pairs if pair[0] != pair[1]})


def listed(form, numbers):
    return "\n".join(form.format(*row) for row in numbers)


NEAR, TRIPLES = drawn(0, 600, 100, 95), drawn(1, 500, 100, 39, 300)
WEIGHED = [(a, b) for a, b, _ in TRIPLES]
ENDS = [(a, c) for a, _, c in TRIPLES]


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
    "a property of an end": (
        listed("host {0},class {0},order {2},virus {1}", [(u, v, u % 15) for u, v in WIDE]),
        [(63, 196)],
    ),
    "two ids beside a list of sources": (
        rows("drugbank_id,entrez_id,sources", "D{u},90{v},db{v}x{u}", WIDE * 2),
        [(63, 196)],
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
    "a dash": ("a,b\nb,-\nc,-\nb,c\n", [(3, 2), (4, 4)]),
    "a database's null": ("1,2\n2,\\N\n2,3\n", [(3, 2), (4, 3)]),
    "an empty end": ("a,b\nb,\nb,c\n", [(3, 2)]),
    "R's NA": ("from,to\na,b\na,NA\nc,NA\nb,c\n", [(3, 2), (4, 4)]),
    "a flag among others": ("from,to,ok,lab\na,b,True,x\nb,c,False,y\n", [(3, 1), (3, 2)]),
    "a flag first": ("hit,from,to\nY,a,b\nN,b,c\n", [(3, 1), (3, 2)]),
    "a flag beside weights": ("from,to,weight,ok\na,b,2,yes\nb,c,3,no\n", [(2, 1), (3, 2)]),
    "a flag beside a weight of 0": (
        "from,to,weight,ok\na,b,2,1\nb,c,3,0\nc,d,0,1\n",
        [(4, 1), (4, 2)],
    ),
    "lists in which no id recurs": ("paper,authors\np1,a|b\np2,c|d|e\np3,f\n", [(9, 6), (6, 3)]),
    "a flag with doubts": ("from,to,ok\na,b,yes\nb,c,no\nc,d,not sure\n", [(2, 1), (4, 3)]),
    "a denial in words": ("from,to,seen\na,b,binding\nb,c,non-binding\n", [(3, 1), (3, 2)]),
    "a test's outcome": ("from,to,screen\na,b,hit\nb,c,miss\n", [(3, 1), (3, 2)]),
    "a yes beside gaps": ("from,to,interacts\na,b,yes\nb,c,\n", [(2, 1), (3, 2)]),
    "a flag beside a label": (
        "from,to,label,interacts\na,b,1,0\nb,c,0,1\nc,d,1,1\nd,a,0,1\n",
        [(4, 2), (4, 3), (4, 4)],
    ),
    "a label beside times": ("from,to,ts,label\na,b,0,1\nb,c,37,0\n", [(3, 1), (3, 2)]),
    "a label that is seldom 1": (
        rows("from,to,label\nu0,v0,1", "u{u},v{v},0", WIDE),
        [(65, 197), (65, 1)],
    ),
    "a weight in the middle": (
        listed("gene{},{},1{:03}", TRIPLES),
        [size(ENDS, True), size(WEIGHED, True)],
    ),
    "a relation in the middle": (listed("{} {} 1{:03}", TRIPLES), [size(ENDS, True), None]),
    "two numberings that end alike": (listed("{},{}", NEAR), [size(NEAR, True), size(NEAR)]),
    "lists": ("paper,authors\np1,a|b\np2,b|c|d\np3,a\n", [(7, 6), (6, 3)]),
    "lists with the separator": ('paper,authors\np1,"a,b"\np2,"b,c,a"\n', [(5, 5), (4, 2)]),
    "groups": ("a,b\na,c,d\nb,c,d,e\nc,e\n", [(5, 9)]),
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
    for options, promised in zip(suggestions(str(asked.value)), expected, strict=True):
        if promised is None:  # the reading has a question of its own
            with pytest.raises(InputError, match="--no-bipartite"):
                read(text, **options)
        else:
            graph = read(text, **options)
            assert (graph.n_nodes, len(graph.edges)) == promised


def test_advice_holds_for_a_frame_whose_labels_are_numbers(links):
    frame = pd.DataFrame([(f"d{u}", f"D{u}", f"g{v}") for u, v in CROSS], columns=[2, 3, 1])
    with pytest.raises(InputError) as asked:
        read_graph(frame)
    (options,) = suggestions(str(asked.value))
    assert links(read_graph(frame, **options)) == {f"d{u}-g{v}" for u, v in CROSS}


def test_choosing_by_one_flag_leaves_open_another_that_is_named_for_links(read, links):
    text = "from,to,human,{}\na,b,1,1\nb,c,1,0\nc,d,0,1\n"
    with pytest.raises(InputError, match="--weight interacts"):
        read(text.format("interacts"), where="human=1")
    assert links(read(text.format("mouse"), where="human=1")) == {"a-b", "b-c"}


def test_the_question_shows_the_numbered_columns(read):
    with pytest.raises(InputError, match=r"\n +2  symbol +S1 \| S1 \| S2\n"):
        read(CASES["one name"][0])


@pytest.mark.parametrize("form", ["{k},name {k}", "{k},name {k},City{v},Land{u}"])
def test_nothing_is_offered_for_a_table_of_nodes(read, form):
    with pytest.raises(InputError, match="one link a row") as asked:
        read(rows("", form, WIDE))
    assert not list(suggestions(str(asked.value)))
