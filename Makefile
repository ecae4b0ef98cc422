# Each target sets up .venv when it is missing or out of date.
PYTHON ?= python3
CORES ?= all
MIRROR ?=
# PyPI's torch for Linux brings gigabytes of CUDA. TORCH=cuda takes it all the same.
TORCH ?= cpu
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
BIN := .venv/bin
READY := .venv/.installed
INSTALL_CPU_TORCH := $(BIN)/pip install --no-deps "$(shell grep ^torch== envs/constraints.txt)+cpu"

.PHONY: demo test lint pins paper docs bench

demo: $(READY)
	$(BIN)/pulink run --demo --cores $(CORES) --quiet rules

test: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakemake --lint

pins: $(READY)
	$(BIN)/python scripts/check_pins.py --all

paper: $(READY)
	$(BIN)/snakemake --cores $(CORES) $(if $(MIRROR),--config "mirror=$(MIRROR)")

docs: $(READY)
	$(BIN)/snakemake docs --forcerun page --cores $(CORES) $(if $(MIRROR),--config "mirror=$(MIRROR)")

bench: $(READY)
	$(BIN)/python -m benchmarks $(if $(MIRROR),--mirror "$(MIRROR)")
	$(BIN)/python -m benchmarks.report

$(READY): pyproject.toml envs/constraints.txt
	@$(PYTHON) scripts/check_platform.py
	$(PYTHON) -m venv .venv
ifeq ($(TORCH) $(shell uname),cpu Linux)
	@echo "Installing torch's CPU build, from pip's own sources or else from $(TORCH_INDEX)"
	@$(INSTALL_CPU_TORCH) 2>/dev/null || $(INSTALL_CPU_TORCH) --index-url $(TORCH_INDEX)
endif
	$(BIN)/pip install --constraint envs/constraints.txt --editable ".[dev]"
	touch $@
