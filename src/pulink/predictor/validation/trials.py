"""A model's trial on links that it lacks."""

from typing import NamedTuple

import numpy as np

from pulink.evaluation.holdouts import FOLDS, Holdout, edge_blocks, edge_folds, hide_edges
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.verdict import MODEL
from pulink.graph.graph import Graph
from pulink.graph.pairs import find
from pulink.predictor.baselines import baseline_scores
from pulink.predictor.limits import can_learn
from pulink.predictor.ranking.ranker import Ranker, WeightedSample
from pulink.predictor.validation.cliques import clique_numbers, is_union_of_cliques
from pulink.predictor.validation.results import MOST_ROUNDS, HiddenUnit
from pulink.seeds import derive_seed

FEWEST_LINKS = 30  # to judge a ranking by
LINKS_TO_HIDE = 130  # in up to MOST_ROUNDS rounds; more are run only to reach FEWEST_LINKS
MOST_LINKS = 20_000  # of those far down the ranking; more are sampled


class Trial(NamedTuple):
    """Pairs that stand for all warm open pairs of a holdout, as a model of it scored them."""

    ranker: Ranker
    holdout: Holdout
    pairs: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    linked: np.ndarray
    groups: np.ndarray  # for each linked pair; those that were hidden together share a number
    among_candidates: int  # how many of the hidden links the search for candidates found

    def ranking(self, scores: np.ndarray) -> Ranking:
        return Ranking(self.linked, scores, self.weights, self.groups)

    def rankings(self) -> dict[str, Ranking]:
        scores = {
            MODEL: self.scores,
            **baseline_scores(self.ranker.graph, self.pairs, self.ranker.threads),
        }
        rankings = self.ranker.threads.map(self.ranking, [*scores.values()], "Measuring")
        return dict(zip(scores, rankings, strict=True))


class Round(NamedTuple):
    holdout: Holdout
    groups: np.ndarray | None = None  # for each hidden link, if some were hidden together


def run_trial(
    ranker: Ranker,
    holdout: Holdout,
    groups: np.ndarray | None = None,
    nodes: np.ndarray | None = None,
) -> Trial:
    """The ranker's sample of open pairs, with all hidden links in place of the few that it drew.

    Only pairs of the `nodes` count: by default, of those that keep a link.
    """
    nodes = holdout.observed.degrees > 0 if nodes is None else nodes
    links, among = holdout.hidden[nodes[holdout.hidden].all(axis=1)], ranker.graph.pairs.is_among
    sample = sample_among(ranker, nodes)
    is_open = ~holdout.observed.pairs.is_non_link(sample.pairs)
    sample = WeightedSample(*(values[is_open] for values in sample))
    linked, head = among(sample.pairs, links), sample.weights == 1
    kept, rest = head | ~linked, links[~among(links, sample.pairs[head & linked])]
    added = rest[:: 1 + len(rest) // MOST_LINKS]
    added_weights = np.full(len(added), len(rest) / max(len(added), 1))
    pairs = np.concatenate([sample.pairs[kept], added])
    linked, keys = np.append(linked[kept], np.ones(len(added), bool)), ranker.graph.pairs.keys
    if groups is None:  # a link goes with its reverse
        groups = keys(np.sort(pairs[linked], axis=1))
    else:
        groups = groups[find(keys(pairs[linked]), keys(holdout.hidden))]
    return Trial(
        ranker,
        holdout,
        pairs=pairs,
        scores=np.append(sample.scores[kept], ranker.score(added)),
        weights=np.append(sample.weights[kept], added_weights),
        linked=linked,
        groups=groups,
        among_candidates=len(links) - len(rest),
    )


def sample_among(ranker: Ranker, nodes: np.ndarray) -> WeightedSample:
    kept = nodes[ranker.sample.pairs].all(axis=1)
    return WeightedSample(*(values[kept] for values in ranker.sample))


def hiding_for(graph: Graph) -> HiddenUnit:
    return "cliques" if is_union_of_cliques(graph) else "blocks"


def hide_rounds(graph: Graph, hiding: HiddenUnit, seed: int) -> list[Round]:
    """Folds of the links, hidden in turn until there are enough to judge by."""
    rng = np.random.default_rng(derive_seed(seed, "validation"))
    rounds, links = [], 0
    blocks = edge_blocks(graph, rng) if hiding == "blocks" else None
    for fold in edge_folds(graph, FOLDS, rng, blocks):
        if hiding == "cliques":
            cliques = clique_numbers(graph, fold)
            rounds.append(Round(hide_edges(graph, cliques >= 0), cliques[cliques >= 0]))
        else:
            groups = None if blocks is None else blocks[np.sort(fold)]
            rounds.append(Round(hide_edges(graph, fold), groups))
        links += len(rounds[-1].holdout.warm)
        if links >= (LINKS_TO_HIDE if len(rounds) < MOST_ROUNDS else FEWEST_LINKS):
            break
    return rounds


def run_rounds(ranker: Ranker, rounds: list[Round]) -> list[Trial]:
    """A clone's trial in each round that can be tested; none if they hide too few links in all."""
    if sum(len(holdout.warm) for holdout, _ in rounds) < FEWEST_LINKS:
        return []
    return [
        run_trial(ranker.clone(one.holdout.observed), *one) for one in rounds if is_testable(one)
    ]


def is_testable(one: Round) -> bool:
    """Whether a model can be trained, and has two independent links to find."""
    holdout, groups = one
    if groups is None:
        groups = holdout.observed.pairs.keys(np.sort(holdout.hidden, axis=1))
    return can_learn(holdout.observed) and len(set(groups[holdout.is_warm(holdout.hidden)])) > 1
