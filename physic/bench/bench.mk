# make bench runs every row. ROWS="hang64 drape" picks some; BENCH_FLAGS=-cpu times by CPU use.
PEERS := build/peers
JOLT := $(PEERS)/jolt-physics
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
JOLT_FLAGS := -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM \
	$(foreach set,AVX2 AVX SSE4_1 SSE4_2 LZCNT TZCNT F16C,-DJPH_USE_$(set)) -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c

.PHONY: bench bench-peers bench-kernel
bench: bench-peers ## time Drape beside its peers, and update docs/performance.md (minutes)
	CGO_ENABLED=0 $(GO) build -o build/bench ./physic/bench
	build/bench $(if $(ROWS),,-write docs/performance.md) $(BENCH_FLAGS) $(ROWS)

bench-kernel: ## set the main kernels against the most that a core can do (x86-64 only)
	$(if $(filter %-amd64,$(PLATFORM)),$(GO) run ./physic/internal/kernel/bench)

# A peer that cannot be built is left out, and its rows say so.
bench-peers:
	-@$(MAKE) --no-print-directory -s -k $(PEERS)/jolt $(PEERS)/bullet

$(JOLT)/lib/libJolt.so:
	@test -n "$(CONDA)" || { echo "Jolt comes from conda-forge, and none of micromamba, mamba and conda is installed."; \
		echo "Install one (https://mamba.readthedocs.io) and run make bench again. For now Jolt is left out."; exit 1; } >&2
	@echo "Installing conda-forge's jolt-physics into $(JOLT)"
	$(CONDA) create -q -y -p "$(CURDIR)/$(JOLT)" --override-channels -c conda-forge jolt-physics=5.5.0

$(PEERS)/jolt: physic/bench/peers/jolt.cpp physic/bench/peers/job.h | $(JOLT)/lib/libJolt.so
	@$(NEED) g++
	$(CXX) -std=c++17 -O2 -pthread $(JOLT_FLAGS) -isystem $(JOLT)/include $< -o $@ \
		-L$(JOLT)/lib -lJolt -Wl,-rpath,'$$ORIGIN/jolt-physics/lib'

$(PEERS)/bullet: physic/bench/peers/bullet.cpp physic/bench/peers/job.h
	@$(NEED) g++ pkg-config libbullet-dev
	@mkdir -p $(PEERS)
	$(CXX) -std=c++17 -O2 $< -o $@ $$(pkg-config --cflags --libs bullet)
