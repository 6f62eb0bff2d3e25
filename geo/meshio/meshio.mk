NODE_TOOLS := build/interop

.PHONY: interop bench-obj
interop: $(NODE_TOOLS)/node_modules ## check bakes and glTF against Blender, three.js and Khronos's validator
	@$(NEED) blender python3-numpy
	$(GO) test -tags interop -count 1 -timeout 20m -v ./internal/interop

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
