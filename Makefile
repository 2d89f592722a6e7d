PYTHON ?= python3
ANSWERS ?= answers
# Not ?=, because the environment may have a LANGUAGE or a KEY of its own.
LANGUAGE = en
KEY =
COLUMN =
SEED_OR_KEY = $(if $(SEED),--seed $(SEED)) $(if $(KEY),--key "$(KEY)")
BIN := .venv/bin
READY := .venv/ready
# In CI the JavaScript is never skipped, so a missing npm is an error.
HAS_NPM := $(shell command -v npm)$(filter true,$(CI))
# One process a core, so numpy must not start threads of its own.
PYTEST := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4

.PHONY: book lab check test lint lint-js unit unit-js web messages notebooks browser oldest nbgrader zip sheets grade handouts refresh chinese benchmark lock clean

book: $(READY) $(if $(HAS_NPM),node_modules/ready)
	rm -rf _build
	$(BIN)/jupyter-book build . --warningiserror --keep-going
	@echo "Open file://$(CURDIR)/_build/html/index.html, or zh/index.html there for Chinese"

lab: $(READY)
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/$(filter zh/,$(LANGUAGE)/)chapters/01-bayes-theorem.ipynb

check: lint unit-js unit

test: check notebooks browser

lint: $(READY) lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-js:
ifneq ($(HAS_NPM),)
	$(MAKE) node_modules/ready
	npx prettier --check "web/**/*.js" "tools/*.mjs"
	npx tsc --project jsconfig.json
	npx tsc --project web/offline/worker/jsconfig.json
	node web/build.js --check
else
	@echo "The JavaScript was not checked, because there is no npm on PATH."
endif

unit-js:
ifneq ($(HAS_NPM),)
	$(MAKE) node_modules/ready
	node --test web/tests/*.test.js
else
	@echo "The JavaScript was not tested, because there is no npm on PATH."
endif

web: node_modules/ready
	node web/build.js

messages: $(READY) node_modules/ready
	$(BIN)/python -m tools.messages

unit: $(READY)
	$(PYTEST) --dist worksteal

notebooks: $(READY)
	$(PYTEST) --dist loadscope --nbval chapters zh/chapters
	$(PYTEST) --dist worksteal tests/project

browser: book
	$(PYTEST) --dist worksteal tests/browser

# Needs Python 3.11 or 3.12. Later releases of pyarrow refuse the oldest numpy.
oldest:
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) -m tools.oldest > .venv-oldest/pins.txt
	.venv-oldest/bin/python -m pip install --quiet -r .venv-oldest/pins.txt -e . \
		pyarrow==17.0.0 polars pytest pytest-xdist
	$(subst $(BIN),.venv-oldest/bin,$(PYTEST)) --dist worksteal

# nbgrader adds menus and server extensions to JupyterLab, so it has an environment of its own.
nbgrader:
	$(PYTHON) -m venv .venv-nbgrader
	.venv-nbgrader/bin/python -m pip install --quiet -r requirements.txt -e . nbgrader==0.9.6
	.venv-nbgrader/bin/pytest tests/nbgrader

zip: book
	$(BIN)/python -m tools.pack

sheets: $(READY)
	@$(BIN)/python -m tools.sheets $(SEED_OR_KEY) $(if $(STUDENTS),--students $(STUDENTS)) --language $(LANGUAGE) \
		$(if $(PROBLEMS),--problems "$(PROBLEMS)") $(if $(ROSTER),--roster "$(ROSTER)") \
		$(if $(KINDS),--kinds $(KINDS)) $(if $(filter-out no 0,$(SAME_SIZE)),--same-size) $(if $(OUT),--out "$(OUT)")

grade: $(READY)
	@$(BIN)/python -m tools.grade $(SEED_OR_KEY) --language $(LANGUAGE) "$(ANSWERS)" $(if $(OUT),--out "$(OUT)") \
		$(if $(ROSTER),--roster "$(ROSTER)") $(if $(COLUMN),--column "$(COLUMN)")

handouts: $(READY)
	$(BIN)/python -m tools.handouts

refresh: $(READY)
	$(BIN)/python -m tools.refresh
	$(BIN)/python -m tools.translation --run

chinese: $(READY)
	$(BIN)/python -m tools.translation

benchmark: book
	$(BIN)/python -m tools.benchmark

# Needs uv. One list serves Linux, macOS and Windows, on Python 3.11 and later.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--custom-compile-command "make lock" pyproject.toml -o requirements.txt

clean:
	rm -rf _build .venv .venv-oldest .venv-nbgrader node_modules

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one, as in: make book PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

node_modules/ready: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
