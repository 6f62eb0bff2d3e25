ADDON := dist/drape-blender-$(PLATFORM).zip
PYTHON_TOOLS := build/conda/lint

.PHONY: addon test-blender lint-python
addon: ## pack the Blender add-on, with its own drape, in dist/; GOOS and GOARCH pick the system
	@$(NEED) zip
	rm -rf build/addon $(ADDON)
	mkdir -p build/addon/drape dist
	cp blender/drape/*.py LICENSE build/addon/drape/
	CGO_ENABLED=0 $(BUILD) -o build/addon/drape/ ./cmd/drape
	CGO_ENABLED=0 scripts/licences build/addon/drape/licenses
	cd build/addon && zip -qr ../../$(ADDON) drape
	@echo "The add-on is $(ADDON)"

# Debian's Blender takes its library from the first Python on the path.
test-blender: addon ## install the add-on in a headless Blender, and test it; BLENDER picks which
	@$(NEED) $(BLENDER_PACKAGES)
	rm -rf build/addon/home
	PATH="/usr/bin:$$PATH" BLENDER_USER_SCRIPTS='$(abspath build/addon/home)' $(or $(BLENDER),blender) \
		--background --factory-startup --python-exit-code 1 --python blender/tests/run.py -- $(ADDON) $(TESTS)

lint-python: $(PYTHON_TOOLS)/bin/mypy ## run ruff and mypy, from conda-forge
	$(PYTHON_TOOLS)/bin/ruff check
	$(PYTHON_TOOLS)/bin/ruff format --check
	$(PYTHON_TOOLS)/bin/mypy

$(PYTHON_TOOLS)/bin/mypy:
	$(FROM_CONDA_FORGE) $(PYTHON_TOOLS) ruff=0.16.9 mypy=2.3.0 python=3.11 numpy=2.2
