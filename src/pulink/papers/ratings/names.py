"""The labels that the experiment writes and the reports read."""

CONSTANT = "constant"
PLAIN = "plain PMF"
TUNED = "plain PMF, tuned"
ADAPTIVE = "adaptive PMF"
CHAIN = "oversampled + adaptive"
SHIFTED = "adaptive, shifted"
BAYESIAN = "Bayesian PMF"

SWEEPS = {"fig2": ["regularization"], "fig3": ["n_factors", "n_epochs"]}
SETTINGS = {"regularization": "lambda", "n_factors": "dimension", "n_epochs": "iteration"}
COVERAGE = 0.9  # of the predictive intervals

# Columns of measures, and the beginnings of two families of them.
LOW_RMSE = "RMSE of low ratings"
BY_RATING = "rated "
ACCURACY = "accuracy: "
