# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
export OARLOCK_REQUIRE_NATIVE := 1
export ORT_DISABLE_TELEMETRY := 1
export PIP_DISABLE_PIP_VERSION_CHECK := 1

.PHONY: demo docs test test-oldest test-with-paddle lint format bench sanitize fuzz check-cuda clients sweep

demo: .venv/demo.done
	$(BIN)/python examples/train_images.py $(if $(DATA),--data "$(DATA)")

test: .venv/test.done
	OMP_NUM_THREADS=2 $(BIN)/python -m pytest -q -n auto --dist worksteal

# The tests that reach our dependencies, on the oldest that pyproject.toml allows. These have wheels
# for Python 3.10 to 3.12. onnxruntime itself needs a later NumPy.
test-oldest: .venv/test.done build/oldest/done
	OMP_NUM_THREADS=1 PYTHONPATH=$(abspath build/oldest) \
		$(BIN)/python -m pytest -q -n auto --dist worksteal -k "not onnxruntime" \
		tests/test_table.py tests/tensor tests/semantics tests/vision tests/faults/test_readers.py \
		$(patsubst %,tests/files/test_%.py,checkpoints saved_objects programs_in single_ops exporting)

# Models move both ways between the original and us, and from us to onnxruntime.
test-with-paddle: .venv/test.done build/oracle/done
	OMP_NUM_THREADS=1 OARLOCK_ORACLE=$(abspath build/oracle/bin/python) \
		$(BIN)/python -m pytest -q -n auto --dist worksteal tests/files/test_sweep_*.py \
		tests/files/test_programs_out.py::test_paddle_loads_what_we_write \
		tests/files/test_saved_objects.py::test_paddle_loads_ours

lint: .venv/test.done .venv/lint.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/check-engine
	$(BIN)/clang-format --dry-run --Werror csrc/*/*

# The manual and the reference, as a site that opens from build/site/index.html.
docs: .venv/docs.done
	$(BIN)/sphinx-build -q -j auto --fail-on-warning --doctree-dir build/doctrees docs build/site

format: .venv/lint.done
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i csrc/*/*

# The kernel tests under ASan and UBSan, and the thread pool under TSan.
sanitize: .venv/test.done
	tools/sanitize address,undefined
	tools/sanitize thread

# Each parser for FUZZ_SECONDS, and saves that are killed at random moments.
FUZZ_SECONDS ?= 600
READERS ?= pickle safetensors record idx tar json pdmodel
fuzz: .venv/test.done build/fuzz/done
	KILLED_SAVES=200 $(BIN)/python -m pytest -q tests/faults/test_saves.py -k killed
	for reader in $(READERS); do \
		PYTHONPATH=src:tests OARLOCK_ISA=numpy \
			build/fuzz/bin/python fuzz/run.py $$reader $(FUZZ_SECONDS) || exit; \
	done

bench: .venv/demo.done build/peers/done
	$(BIN)/python benchmarks/compare.py --ours $(BIN)/python --peers build/peers/bin/python $(ARGS)

# What needs CuPy but no card: the stand-in against the real package, our sources under NVRTC,
# and our calls of cuDNN against its headers.
check-cuda: build/cuda/done
	OARLOCK_REQUIRE_NATIVE=0 OARLOCK_ISA=numpy PYTHONPATH=src \
		build/cuda/bin/python -m pytest -q tests/gpu/check_cupy.py

# Other people's libraries, each group in an environment of its own. See docs/libraries.md.
GROUPS ?= classic paddlex repos formers nlp science
classic_DRIVERS := dde_pinn clas_models ocr seg_export tensor_tools quantize
paddlex_DRIVERS := paddleocr3 paddlex_models paddlex_vl
repos_DRIVERS := det_repo ocr_repo
formers_DRIVERS := formers_generate formers_trainer
nlp_DRIVERS := nlp_finetune
science_DRIVERS := sci_solver pgl_graphs speech_models speech_conformer
classic_SWEEP := clas seg
paddlex_SWEEP := paddlex
repos_SWEEP := detection ocr
formers_SWEEP := formers
nlp_SWEEP := nlp
science_SWEEP := science speech
QUIET := OMP_NUM_THREADS=1 HF_HUB_DISABLE_TELEMETRY=1 NO_ALBUMENTATIONS_UPDATE=1 \
	PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK=True

clients: $(GROUPS:%=clients-%)
clients-%: build/clients/%/ours.done
	$(QUIET) $(<D)/bin/python clients/drivers/check.py --timeout 900 $($*_DRIVERS)

sweep: $(GROUPS:%=sweep-%)
	$(PYTHON) clients/sweep/compare.py build/sweep

# The original, then oarlock, then the original's exports. It lies apart, and comes first on the path.
sweep-%: build/clients/%/ours.done
	$(<D)/bin/pip install -q --no-deps --target $(<D)/original paddlepaddle==3.3.1
	$(<D)/bin/pip install -q httpx networkx safetensors setuptools
	for library in $($*_SWEEP); do for path in $(<D)/original "" $(<D)/original; do \
		$(QUIET) PYTHONPATH=$${path:+$(CURDIR)/$$path} \
			$(<D)/bin/python clients/sweep/run.py $$library build/sweep || exit; \
	done; done

.PRECIOUS: build/clients/%/libraries.done build/clients/%/ours.done
build/clients/%/libraries.done: clients/install
	$(PYTHON) -m venv $(@D)
	clients/install $* $(@D)/bin/python
	touch $@

build/clients/%/ours.done: build/clients/%/libraries.done build/clients/wheel/done
	$(@D)/bin/pip install -q --force-reinstall --no-deps build/clients/wheel/*.whl
	$(@D)/bin/pip install -q build/clients/wheel/*.whl
	touch $@

build/clients/wheel/done: .venv/test.done $(shell find src -name '*.py' -o -name '*.txt')
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/pip wheel -q --no-build-isolation --no-deps -w $(@D) .
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One extra of pyproject.toml. The build tools stay, so that a second build is incremental.
.venv/%.done: pyproject.toml CMakeLists.txt $(wildcard csrc/*/*) | $(BIN)/python
	$(BIN)/pip install -q scikit-build-core nanobind numpy cmake ninja
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/pip install -q --no-build-isolation -e ".[$*]"
	touch $@

# What the checks of ../shared/gaps import. It stays apart, since `make test` must run without it.
build/gaps/done: | $(BIN)/python
	$(BIN)/pip install -q -U --no-deps --target build/gaps safetensors parameterized opencv-python-headless
	touch $@

build/oldest/done: pyproject.toml | $(BIN)/python
	rm -rf build/oldest
	$(BIN)/pip install -q --no-deps --only-binary :all: --target build/oldest \
		$$(sed -nE 's/^(dependencies|special|onnx) = //p' $< | tr -d '[]",' | sed 's/>=/==/g')
	touch $@

build/oracle/done:
	$(PYTHON) -m venv build/oracle
	build/oracle/bin/pip install -q paddlepaddle==3.3.1 setuptools
	touch $@

build/peers/done:
	$(PYTHON) -m venv build/peers
	build/peers/bin/pip install -q torch==2.13.0 jax
	touch $@

build/fuzz/done:
	$(PYTHON) -m venv build/fuzz
	build/fuzz/bin/pip install -q atheris numpy ml_dtypes opt_einsum pillow protobuf tqdm
	touch $@

build/cuda/done:
	$(PYTHON) -m venv build/cuda
	build/cuda/bin/pip install -q "cupy-cuda12x>=14" nvidia-cuda-nvrtc-cu12 nvidia-cuda-runtime-cu12 \
		nvidia-cublas-cu12 nvidia-cudnn-cu12 ml_dtypes pytest scipy
	touch $@
