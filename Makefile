# Every target does its own set-up first, which takes a moment when there is nothing to do.

PYTHON ?= python3
BIN := .venv/bin
UV = $(shell command -v uv || echo .tools/bin/uv)
TRAINING := .tools/training

.PHONY: demo test lint bench trials fuzz models setup

demo: setup
	$(BIN)/dealer-assist demo $(ARGS)

# These also need a PostgreSQL server to start.
test bench trials: SETUP = --tests

# Many tests wait on a port or a process, so two cores keep four workers busy.
test: setup
	$(BIN)/pytest -n 4

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/pytest tests/benchmarks -s

trials: setup
	$(BIN)/pytest tests/trials -s

# In an environment of its own, so that atheris never reaches .venv. ARGS=--help lists the options.
fuzz: setup
	UV_PROJECT_ENVIRONMENT=.tools/fuzz $(UV) run --quiet --locked --no-dev --group fuzz python -m tests.fuzz.run $(ARGS)

# In an environment of its own, so that PyTorch never reaches .venv. ARGS=--help lists the options.
models:
	$(PYTHON) -m venv $(TRAINING)
	$(TRAINING)/bin/pip install --quiet "pip>=25.1"
	$(TRAINING)/bin/pip install --quiet --group training
	$(TRAINING)/bin/python -m drivers.camera.training $(ARGS)

setup:
	@$(PYTHON) .ci/set_up.py $(SETUP)
