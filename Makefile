PYTHON ?= python3
DATABASE ?= sqlite
BIN := .venv/bin
BIOME := node_modules/.bin/biome
SOURCE := accounts games goboom_site tournaments templates
PYTEST = pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: run demo dev test quick coverage lint lint-templates lint-static pins wheels

run: .venv/run
	$(BIN)/python manage.py serve $(ARGS)

# A new folder each time, so that a real site is never touched.
demo: .venv/run
	export GOBOOM_DATA_DIR="$$(mktemp -d)" && trap 'rm -rf "$$GOBOOM_DATA_DIR"' EXIT && \
	$(BIN)/python manage.py demo && $(BIN)/python manage.py serve $(ARGS)

# Its own data, and no server that the shell's settings name, so that a real site is never touched.
dev: .venv/dev
	@GOBOOM_DATA_DIR=.dev-data GOBOOM_DEBUG=true GOBOOM_PRODUCTION= GOBOOM_PUBLIC_URL= \
	DATABASE_URL= REDIS_URL= EMAIL_URL= SECRET_KEY= \
	$(BIN)/watchmedo auto-restart --recursive $(addprefix --directory ,$(SOURCE)) \
	  --patterns '**/*.py;**/*.html;**/*.jinja;**/*.svg;**/*.txt;**/*.js;**/*.css' --debounce-interval 0.2 \
	  --signal SIGTERM --no-restart-on-command-exit -- $(BIN)/python manage.py serve $(ARGS)

test: .venv/dev
	TEST_DATABASE=$(DATABASE) $(BIN)/$(PYTEST) $(ARGS)

quick: .venv/dev
	TEST_DATABASE=sqlite $(BIN)/$(PYTEST) -m "not process" $(ARGS)

# The report is made even if a test fails.
coverage: .venv/dev
	$(BIN)/coverage erase
	TEST_DATABASE=$(DATABASE) $(BIN)/coverage run -m $(PYTEST) $(ARGS); tests=$$?; \
	$(BIN)/coverage combine --quiet && $(BIN)/coverage report && $(BIN)/coverage html && exit $$tests

lint: .venv/dev lint-templates lint-static
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

# The files that match a pattern, less the old ones that are exempt until somebody rewrites them.
linted = $(filter-out $(shell cat .ci/exempt-from-linting.txt),$(shell find $(SOURCE) -name '$(1)'))

lint-templates: .venv/dev
	$(BIN)/djlint --lint --check $(call linted,*.html)
	$(BIN)/djlint --lint --check --profile jinja --extension jinja $(call linted,*.jinja)

# Biome's own settings are named too, since with no file it would take every file.
lint-static:
ifeq ($(wildcard $(BIOME)),)
	@echo "Biome is not installed, so scripts and styles are not checked. With Node, run: npm ci"
	@test -z "$$FAIL_ON_SKIP"
else
	$(BIOME) ci --error-on-warnings biome.jsonc $(call linted,*.js) $(call linted,*.css)
endif

# Needs uv. Run it after changing the dependencies in pyproject.toml.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(PIN) pyproject.toml --output-file requirements/run.txt
	$(PIN) pyproject.toml --group dev --constraints requirements/run.txt --output-file requirements/dev.txt
	$(MAKE) wheels

# Fails if installing would need a compiler anywhere. http-ece has no wheel, but is plain Python.
SYSTEMS := pc-windows-msvc apple-darwin manylinux_2_28
wheels:
	@for system in $(SYSTEMS); do for processor in x86_64 aarch64; do for python in 3.11 3.12 3.13 3.14; do \
		echo "$$processor-$$system, Python $$python"; \
		uv pip compile --quiet --python-platform $$processor-$$system --python-version $$python \
			--only-binary :all: --no-binary http-ece requirements/run.txt >/dev/null || exit; \
	done; done; done

.venv/run .venv/dev: .venv/%: requirements/%.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Go Boom needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
