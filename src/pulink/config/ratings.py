"""The `ratings` section: the second paper's data and experiments."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from pulink.config.base import Choices, Name, Names, Section, Several, Share, SourceName, UserFile

Role = Literal["user", "item", "rating", "time"]
# A number that is given on the command line arrives as text.
Column = Annotated[PositiveInt | str | None, Field(union_mode="left_to_right")]
OVERSAMPLING = "oversampling"  # the folder beside those of the data sets


class Generated(Section):
    n_users: PositiveInt
    n_items: PositiveInt
    n_ratings: PositiveInt

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.n_ratings > self.n_users * self.n_items:
            raise ValueError("n_ratings cannot exceed n_users times n_items")
        return self


class Dataset(Section):
    path: UserFile | None = None
    source: SourceName | None = None
    generate: Generated | None = None
    columns: dict[Role, Column] | None = None
    stabilize: bool = True

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        self._require_one_of("path", "source", "generate")
        return self


class Pmf(Section):
    n_factors: PositiveInt
    regularization: NonNegativeFloat
    n_epochs: PositiveInt
    n_batches: PositiveInt
    learning_rate: PositiveFloat
    momentum: Annotated[float, Field(ge=0, lt=1)]
    biases: bool | None


class Adaptive(Section):
    eta: float
    xi1: PositiveFloat


class Bayesian(Section):
    n_factors: PositiveInt
    n_samples: PositiveInt
    burn_in: PositiveInt


class Sweeps(Section):
    regularization: Choices[PositiveFloat]
    n_factors: Choices[PositiveInt]
    n_epochs: Choices[PositiveInt]


class Tuning(Section):
    validation_share: Share
    xi2: Choices[PositiveFloat]
    regularization: Choices[NonNegativeFloat]


class Oversampling(Section):
    sets: Names
    folds: Several
    repeats: PositiveInt


class Ratings(Section):
    run: Names
    datasets: dict[Name, Dataset]
    splits: Several
    test_share: Share
    pmf: Pmf
    adaptive: Adaptive
    bayesian: Bayesian
    sweeps: Sweeps
    tuning: Tuning
    oversampling: Oversampling

    def pmf_of(self, dataset: str) -> dict[str, Any]:
        """The library's PMF, or the paper's, without biases, where `stabilize` is off."""
        stabilize = self.datasets[dataset].stabilize
        biases = stabilize if self.pmf.biases is None else self.pmf.biases
        return self.pmf.model_dump() | {"stabilize": stabilize, "biases": biases}

    @field_validator("datasets")
    @classmethod
    def _names_are_free(cls, datasets: dict[str, Dataset]) -> dict[str, Dataset]:
        if OVERSAMPLING in map(str.lower, datasets):
            raise ValueError(f"the name '{OVERSAMPLING}' is taken; choose another")
        return datasets

    @model_validator(mode="after")
    def _run_is_defined(self) -> Self:
        if unknown := [name for name in self.run if name not in self.datasets]:
            raise ValueError(
                f"run names '{unknown[0]}', but datasets has only {', '.join(self.datasets)}"
            )
        return self
