# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
export OARLOCK_REQUIRE_NATIVE := 1

.PHONY: demo test lint format bench sanitize

demo: .venv/demo.done
	$(BIN)/python examples/train_images.py $(if $(DATA),--data "$(DATA)")

test: .venv/test.done
	OMP_NUM_THREADS=2 $(BIN)/python -m pytest -q -n auto --dist worksteal

lint: .venv/test.done .venv/lint.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror csrc/*/*

format: .venv/lint.done
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i csrc/*/*

# The kernel tests under ASan and UBSan, and the thread pool under TSan.
sanitize: .venv/test.done
	tools/sanitize address,undefined
	tools/sanitize thread

bench: .venv/demo.done build/peers/done
	$(BIN)/python benchmarks/compare.py --peers build/peers/bin/python $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One extra of pyproject.toml. The build tools stay, so that a second build is incremental.
.venv/%.done: pyproject.toml CMakeLists.txt $(wildcard csrc/*/*) | $(BIN)/python
	$(BIN)/pip install -q scikit-build-core nanobind numpy cmake ninja
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/pip install -q --no-build-isolation -e ".[$*]"
	touch $@

build/peers/done:
	$(PYTHON) -m venv build/peers
	build/peers/bin/pip install -q torch==2.13.0 jax
	touch $@
