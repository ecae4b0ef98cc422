"""Every metric of one method on one split, by its name."""

from collections.abc import Callable
from functools import cached_property
from operator import methodcaller

import numpy as np

from pulink.config.study import LIST_METRICS, POOLED_METRICS, Protocol
from pulink.evaluation.metrics import Ranking
from pulink.evaluation.ndcg import chance_hits, list_hits, ndcg, normalised_gain, recall
from pulink.graph.selection import places
from pulink.study.tasks import FEWEST_PAIRS, ListTruth, Truth


class Metrics:
    def __init__(self, truth: Truth, scores: np.ndarray, protocol: Protocol) -> None:
        self._truth, self._scores, self._protocol = truth, scores, protocol

    @property
    def warm(self) -> "Metrics":
        """The same, on the pairs whose nodes both keep a link."""
        return self if self._truth.warm.all() else self._without_cold_pairs

    @cached_property
    def _without_cold_pairs(self) -> "Metrics":
        linked, weights, warm, lists = self._truth
        lists = lists[warm[lists[:, 1]]]
        lists = np.column_stack([lists[:, 0], warm.cumsum()[lists[:, 1]] - 1])
        truth = Truth(linked[warm], weights[warm], warm[warm], lists)
        return Metrics(truth, self._scores[warm], self._protocol)

    @property
    def judged(self) -> "Metrics":
        """On the pairs that verdicts rest on. A node left bare gives its hidden links away."""
        return self if self._protocol.counts_cold else self.warm

    def counts(self) -> dict[str, int]:
        linked = self._truth.linked
        return {
            "test_links": linked.sum(),
            "non_edges": np.sum(~linked),
            "warm_test_links": np.sum(linked & self._truth.warm),
        }

    def value(self, metric: str) -> float:
        if not self._has(metric):
            return np.nan
        if metric == "aupr":
            return self._trapezoid_area()
        if self._protocol.by_link or metric.startswith("ndcg"):
            return self.parts(metric).mean()
        return _of_ranking(metric)(self._ranking)

    def parts(self, metric: str) -> np.ndarray:
        """Values whose mean is the metric, and whose spread shows the luck of the test pairs."""
        name, _, depth = metric.partition("_at_")
        linked, lists = self._truth.linked, self._truth.lists
        if not self._has(metric):
            return np.array([np.nan])
        if name == "ndcg":
            return ndcg(lists[linked[lists[:, 1]]], lists, self._scores[lists[:, 1]], int(depth))
        if self._protocol.by_link:
            ahead, others = self._own_non_edges
            if name == "hits":
                return (1 + ahead <= int(depth)).astype(float)
            return 1 / (1 + ahead) if name == "mrr" else 1 - ahead / others
        if name == "aupr":  # it has the spread of average precision, another area under that curve
            parts = self.parts("average_precision")
            return parts - parts.mean() + self.value(name)
        return self._ranking.pseudo_values(_of_ranking(metric))

    def _has(self, metric: str) -> bool:
        if self._protocol.by_link:
            return not metric.startswith(POOLED_METRICS) and len(self._own_non_edges[0]) > 0
        return min(self._truth.linked.sum(), np.sum(~self._truth.linked)) >= FEWEST_PAIRS

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._truth.linked, self._scores, self._truth.weights)

    @cached_property
    def _own_non_edges(self) -> tuple[np.ndarray, np.ndarray]:
        """For each link, how many of its own score higher (a tie is half), and of how many."""
        numbers, rows = self._truth.lists.T
        linked, scores = self._truth.linked[rows], self._scores[rows]
        of_link = np.full(numbers.max(initial=0) + 1, np.nan)
        of_link[numbers[linked]] = scores[linked]
        numbers, scores = numbers[~linked], scores[~linked]
        beats = (scores > of_link[numbers]) + (scores == of_link[numbers]) / 2
        ahead, others = (np.bincount(numbers, each, len(of_link)) for each in (beats, None))
        ranked = (others > 0) & ~np.isnan(of_link)
        return ahead[ranked], others[ranked]

    def _trapezoid_area(self) -> float:
        """Ties are put in random order, or a constant score would get an area of one half."""
        from sklearn.metrics import auc, precision_recall_curve

        linked, weights = self._truth.linked, self._truth.weights
        order = np.lexsort([np.random.default_rng(0).random(len(linked)), self._scores])
        curve = precision_recall_curve(linked, order.argsort(), sample_weight=weights)
        return auc(curve[1], curve[0])


class ListMetrics:
    """As `Metrics`, for each user's list of items. Without `lists`, what random ones get."""

    def __init__(self, truth: ListTruth, lists: np.ndarray | None, protocol: Protocol) -> None:
        self._truth, self._lists, self._protocol = truth, lists, protocol

    @property
    def warm(self) -> "ListMetrics":
        links, warm, choices = self._truth
        return ListMetrics(ListTruth(links[warm], warm[warm], choices), self._lists, self._protocol)

    @property
    def judged(self) -> "ListMetrics":
        return self if self._protocol.counts_cold else self.warm

    def counts(self) -> dict[str, int]:
        links, warm, choices = self._truth
        others = choices[np.unique(links[:, 0])].sum() - warm.sum()
        return {"test_links": len(links), "non_edges": others, "warm_test_links": warm.sum()}

    def value(self, metric: str) -> float:
        return self.parts(metric).mean()

    def parts(self, metric: str) -> np.ndarray:
        """Each user's value."""
        (name, _, depth), (links, _, choices) = metric.partition("_at_"), self._truth
        if name not in LIST_METRICS or len(links) < FEWEST_PAIRS:
            return np.array([np.nan])
        if self._lists is None:
            hits = chance_hits(links, choices[np.unique(links[:, 0])], int(depth))
        else:
            hits = list_hits(links, self._lists[places(self._lists[:, 0]) < int(depth)], int(depth))
        return (recall if name == "recall" else normalised_gain)(hits, links)


def metrics_of(
    truth: Truth | ListTruth, answer: np.ndarray, protocol: Protocol
) -> Metrics | ListMetrics:
    if isinstance(truth, ListTruth):
        return ListMetrics(truth, answer, protocol)
    return Metrics(truth, answer, protocol)


def _of_ranking(metric: str) -> Callable[[Ranking], float]:
    name, _, depth = metric.partition("_at_")
    return methodcaller(f"{name}_at", int(depth)) if depth else methodcaller(name)
