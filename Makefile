# Every target first creates or updates ./.conda, and runs inside it.
PYTHON ?= python3
IN_ENV = $(PYTHON) tools/environment.py

.PHONY: refresh records report test lab corpus bench wordings lock

report: wordings  ## Build the board
	$(IN_ENV) kit report

refresh: wordings  ## Store the board's outputs, receipts and pictures again, after its records have changed
	$(IN_ENV) kit report --refresh
	$(IN_ENV) --browser python -m tools.pictures

test: wordings  ## Everything that CI runs
	$(IN_ENV) --browser ruff check .
	$(IN_ENV) ruff format --check .
	$(IN_ENV) mypy
	$(IN_ENV) lint-imports
	$(IN_ENV) python -m corpus.generate --check
	$(IN_ENV) python -m corpus.key_check corpus corpus/practice/*/ corpus/built/*/
	$(IN_ENV) pytest -q -n 2 --dist loadfile
	$(IN_ENV) pytest -q -n 2 --dist loadfile --nbval --nbval-current-env notebooks

lab: wordings  ## Open the notebooks
	$(IN_ENV) jupyter lab notebooks

corpus: wordings  ## Write the 64 weeks again, and check their key
	$(IN_ENV) python -m corpus.generate
	$(IN_ENV) python -m corpus.key_check corpus

bench:  ## Measure speed
	$(IN_ENV) python -m tools.benchmarks.packs
	$(IN_ENV) python -m tools.benchmarks.reader
	$(IN_ENV) python -m tools.benchmarks.chain

records: wordings  ## Make the free runs and data/derived again; no model is called
	$(IN_ENV) python -m tools.records $(ARGS)

wordings:  ## Build every set under corpus/built; a run builds its own when it is first needed
	$(IN_ENV) python -m corpus.build

# conda installs `packaging` along with pip, so the lock leaves it alone.
lock:  ## Pin the Python packages again; ARGS=--upgrade takes the newest. Needs uv
	uv pip compile -q pyproject.toml --extra lab --extra test --universal --python-version 3.11 --no-annotate \
		--no-emit-package packaging --custom-compile-command "make lock" -o requirements.lock $(ARGS)
