# Every target does its own set-up first, which takes a moment when there is nothing to do.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench setup

demo: setup
	$(BIN)/dealer-assist demo

test: setup
	$(BIN)/pytest -n auto

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/pytest tests/benchmarks -s

setup:
	@$(PYTHON) .ci/set_up.py
