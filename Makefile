PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
CATALOGUES := service/pages/translations
# Babel's flags and placeholders say nothing, and its dates would change the catalogues on every run.
NEEDLESS_LINES := ^(., python-|"(Project-Id|Report-|POT?-|Last-|Language-Team|Generated-))

.PHONY: demo test lowest soak twins bench lint docs pictures translations lock

demo: .venv/run-installed
	$(BIN)/cardnight demo $(if $(PORT),--port $(PORT))

test: .venv/dev-installed
	$(BIN)/python -m pytest -n auto

# The demo, a real server, the OpenAPI document and spreadsheets, on the lowest versions that pyproject.toml allows.
lowest: .venv/dev-installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --compile-bytecode --resolution lowest-direct --editable ".[postgres]"
	$(BIN)/uv pip install --quiet --python .venv/lowest pytest hypothesis
	.venv/lowest/$(notdir $(BIN))/python -m pytest tests/demo tests/hosting/test_slow_clients.py \
		tests/api/test_document.py tests/files/test_sheet_exports.py

# The tests of faults at full length. For another run of them: make soak SEED=2
soak: .venv/dev-installed
	CARDNIGHT_SOAK=1 CARDNIGHT_SEED=$(SEED) $(BIN)/python -m pytest --verbose tests/faults

# The twin test on 300 nights. For another 300: make twins SEED=2
twins: .venv/dev-installed
	CARDNIGHT_SOAK=1 CARDNIGHT_SEED=$(SEED) $(BIN)/python -m pytest -n auto tests/decisions

# For example: make bench ARGS="--only growth --long"
bench: .venv/dev-installed
	$(BIN)/python -m tests.benchmarks $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Writes the manual's lists of routes, commands, exports, settings and event types.
docs: .venv/dev-installed
	$(BIN)/python -m tests.docs.reference

# Takes the manual's pictures from the demo. It needs Chromium.
pictures: .venv/dev-installed
	$(BIN)/python -m tests.docs.pictures

# Adds new sentences to the catalogues, for translating, and drops those no longer used.
translations: .venv/dev-installed
	$(BIN)/pybabel --quiet extract --mapping-file pyproject.toml --no-location --sort-output \
		--ignore-dirs '.* __pycache__' --output-file .venv/messages.pot .
	for code in ru fr; do \
		cp $(CATALOGUES)/$$code.po .venv/$$code.po && \
		$(BIN)/pybabel --quiet update --input-file .venv/messages.pot --output-file .venv/$$code.po --locale $$code \
			--no-fuzzy-matching --ignore-obsolete --no-wrap && \
		grep -Ev '$(NEEDLESS_LINES)' .venv/$$code.po > $(CATALOGUES)/$$code.po || exit 1; \
	done

# The lock file pins versions for every platform, and names no index.
lock:
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --no-header --output-file requirements.lock

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/run-installed: .venv/pyvenv.cfg pyproject.toml requirements.lock
	$(INSTALL) --editable .
	touch $@

.venv/dev-installed: .venv/pyvenv.cfg pyproject.toml requirements.lock
	$(INSTALL) --editable ".[dev]"
	touch $@
