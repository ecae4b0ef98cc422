# Each target sets up .venv when it is missing or out of date.
PYTHON ?= python3
CORES ?= all
MIRROR ?=
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo test lint paper docs bench

demo: $(READY)
	$(BIN)/pulink run --demo --cores $(CORES) --quiet rules

test: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakemake --lint

paper: $(READY)
	$(BIN)/snakemake --cores $(CORES) $(if $(MIRROR),--config "mirror=$(MIRROR)")

docs: $(READY)
	$(BIN)/snakemake docs --cores $(CORES) $(if $(MIRROR),--config "mirror=$(MIRROR)")

bench: $(READY)
	$(BIN)/python -m benchmarks $(if $(MIRROR),--mirror "$(MIRROR)")

$(READY): pyproject.toml envs/constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint envs/constraints.txt --editable ".[dev]"
	touch $@
