"""Standard-PU against the number of trees. The first k trees of one forest serve every k."""

from collections.abc import Iterator, Sequence

import numpy as np

from pulink.config.components import Entry
from pulink.evaluation.metrics import all_metrics
from pulink.evaluation.splits import Splits
from pulink.papers.links.scoring import fit_folds
from pulink.pu.standard import label_frequency


def sweep_trees(
    standard: Entry,
    forest: Entry,
    embeddings: np.ndarray,
    splits: Splits,
    seed: int,
    counts: Sequence[int],
) -> Iterator[dict[str, float]]:
    """A row of metrics for each fold and count."""
    forest = {**forest, "settings": forest["settings"] | {"n_estimators": max(counts)}}
    fitted = fit_folds(standard, forest, embeddings, splits, seed)
    for number, ((model, fold), linked) in enumerate(
        zip(fitted, splits.test_labels(), strict=True)
    ):
        stages = zip(
            model.estimator_.staged_scores(fold.test),
            model.estimator_.staged_scores(fold.train[model.held_positives_]),
            strict=True,
        )
        for trees, (scores, held_out) in enumerate(stages, start=1):
            if trees in counts:
                metrics = all_metrics(linked, scores / label_frequency(held_out))
                yield {"trees": trees, "fold": number, **metrics}
