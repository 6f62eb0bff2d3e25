NODE_TOOLS := build/interop
USD := build/conda/usd

.PHONY: interop test-usd bench-obj
interop: $(NODE_TOOLS)/node_modules $(USD)/bin/usdcat ## check bakes and glTF against Blender, OpenUSD, three.js and Khronos's validator
	@$(NEED) $(BLENDER_PACKAGES)
	$(GO) test -tags interop -count 1 -timeout 20m -v ./internal/interop

test-usd: $(USD)/bin/usdcat ## read a .usda bake with OpenUSD, from conda-forge
	$(GO) test -tags interop -count 1 -run USD ./internal/interop

$(USD)/bin/usdcat:
	$(FROM_CONDA_FORGE) $(USD) openusd=25.11

$(NODE_TOOLS)/node_modules: internal/interop/package.json
	@command -v npm >/dev/null || $(NEED) nodejs npm
	mkdir -p $(@D) && cp $< $(@D)/
	cd $(@D) && npm install --no-audit --no-fund --ignore-scripts --no-package-lock
	touch $@

bench-obj: build/peers/tinyobj ## time reading OBJ beside tinyobjloader
	$(GO) run ./geo/meshio/internal/bench $<

build/peers/tinyobj: geo/meshio/internal/bench/peer/tinyobj.cpp
	@$(NEED) g++ libtinyobjloader-dev
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O2 $< -o $@ -ltinyobjloader
