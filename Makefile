PYTHON ?= python3
DATABASE ?= sqlite
BIN := .venv/bin

.PHONY: run demo test lint pins

run: .venv/run
	$(BIN)/python manage.py serve $(ARGS)

# A new folder each time, so that a real site is never touched.
demo: .venv/run
	export GOBOOM_DATA_DIR="$$(mktemp -d)" && trap 'rm -rf "$$GOBOOM_DATA_DIR"' EXIT && \
	$(BIN)/python manage.py demo && $(BIN)/python manage.py serve $(ARGS)

test: .venv/dev
	TEST_DATABASE=$(DATABASE) $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

# Needs uv. Run it after changing the dependencies in pyproject.toml.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(PIN) pyproject.toml --output-file requirements/run.txt
	$(PIN) pyproject.toml --group dev --constraints requirements/run.txt --output-file requirements/dev.txt

.venv/run .venv/dev: .venv/%: requirements/%.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Go Boom needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
