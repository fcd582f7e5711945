# Needs Python 3.11 or later, and make. Choose another interpreter with `make PYTHON=python3.12 ...`.
PYTHON ?= python3
PORT ?= 8000
UV ?= uv
BIN := .venv/bin
INSTALLED := .venv/installed
PARALLEL := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal
# Many tests start the command, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test journeys audit drills bench screenshots lint lock messages setup

demo: setup
	@$(BIN)/interclub demo --port $(PORT) $(if $(RULEBOOK),--rulebook "$(RULEBOOK)")

test: setup
	$(PARALLEL) -m "not slow" $(ARGS)

# The tests that `make test` leaves out: long stories in a browser, whole seasons, real processes and more seeds.
journeys: setup
	$(PARALLEL) -m slow $(ARGS)

# Every kind of page in a browser. `make audit PICTURES=folder` keeps screenshots.
audit: setup
	PICTURES=$(PICTURES) $(BIN)/pytest --show-capture=stdout tests/audit $(ARGS)

# Real servers that are killed, starved and raced.
drills: setup
	$(BIN)/pytest -n 2 --dist worksteal tests/drills $(ARGS)

# The real server under load; see docs/performance.md. `make bench ARGS="crowd saves"` picks rows.
bench: setup
	@$(BIN)/python -m benchmarks.load $(ARGS)

# The manual's pictures, from the demo; needs Chromium.
screenshots: setup
	$(BIN)/python docs/screenshots.py

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Keeps the pins that still fit; `make lock ARGS=--upgrade` moves them all.
lock:
	$(UV) pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --quiet --output-file requirements.lock $(ARGS)

# Adds new messages to the catalogues, to be translated there, and drops those that are gone.
messages: setup
	$(BIN)/pybabel --quiet extract --mapping-file babel.cfg --no-location --sort-output --output .venv/messages.pot .
	for language in fr nl de; do $(BIN)/pybabel --quiet update --input-file .venv/messages.pot --locale $$language \
		--output-file interclub/core/language/catalogues/$$language.po --width 120 --ignore-obsolete --no-fuzzy-matching \
		--ignore-pot-creation-date; done

setup: $(INSTALLED)

$(INSTALLED): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Interclub needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Setting up .venv, which takes about a minute the first time."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --requirement requirements.lock
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@
