# ROWS="hang64 drape" picks rows; BASE is the commit to compare with; BENCH_FLAGS=-cpu times by CPU use.
BASE ?= $(RELEASE)
PEERS := build/peers
JOLT := $(PEERS)/jolt-physics
JOLT_FLAGS := -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM \
	$(foreach set,AVX2 AVX SSE4_1 SSE4_2 LZCNT TZCNT F16C,-DJPH_USE_$(set)) -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c

.PHONY: bench bench-build bench-base bench-peers bench-kernel bench-game
bench: bench-build ## time Drape beside BASE and its peers, and update docs/performance.md (minutes)
	build/bench $(if $(ROWS)$(filter-out $(RELEASE),$(BASE)),,-write docs/performance.md) $(BENCH_FLAGS) $(ROWS)

bench-build: bench-base bench-peers
	CGO_ENABLED=0 $(GO) build -o build/bench ./internal/bench
	CGO_ENABLED=0 $(GO) build -o build/bench-runner ./internal/bench/runner

# Today's runner is compiled against the base's packages. Only the release may be missing.
bench-base:
	@rm -f build/base/latest
	@set -e; base=$$(scripts/export-commit '$(BASE)'); \
	if [ -z "$$base" ]; then echo "The rows against $(BASE) will not run."; test '$(BASE)' = '$(RELEASE)'; exit; fi; \
	rm -rf $$base/benchrunner; cp -R internal/bench/runner $$base/benchrunner; \
	CGO_ENABLED=0 $(GO) -C $$base build -o runner ./benchrunner; \
	ln -s $$(basename $$base) build/base/latest

bench-kernel: ## set the main kernels against the most that a core can do (x86-64 only)
	$(if $(filter %-amd64,$(PLATFORM)),$(GO) run ./physic/internal/kernel/bench)

bench-game: ## time sleeping flags, capes on a budget, instances and a proxy
	CGO_ENABLED=0 $(GO) run ./internal/bench/game

# A peer that cannot be built is left out, and its rows say so.
bench-peers:
	-@$(MAKE) --no-print-directory -s -k $(PEERS)/jolt $(PEERS)/bullet

$(JOLT)/lib/libJolt.so:
	$(FROM_CONDA_FORGE) $(JOLT) jolt-physics=5.5.0

$(PEERS)/jolt: internal/bench/peers/jolt.cpp internal/bench/peers/job.h | $(JOLT)/lib/libJolt.so
	@$(NEED) g++
	$(CXX) -std=c++17 -O2 -pthread $(JOLT_FLAGS) -isystem $(JOLT)/include $< -o $@ \
		-L$(JOLT)/lib -lJolt -Wl,-rpath,'$$ORIGIN/jolt-physics/lib'

$(PEERS)/bullet: internal/bench/peers/bullet.cpp internal/bench/peers/job.h
	@$(NEED) g++ pkg-config libbullet-dev
	@mkdir -p $(PEERS)
	$(CXX) -std=c++17 -O2 $< -o $@ $$(pkg-config --cflags --libs bullet)
