# `make help` lists the targets.

GO     ?= go
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
TAGS   ?=
MODEL  ?=

# The commit that the API and the benchmarks are held to.
RELEASE := 727d1be

VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null)
PLATFORM  = $(shell $(GO) env GOOS)-$(shell $(GO) env GOARCH)
BUILD     = $(GO) build -ldflags '-X main.version=$(VERSION)'
NEED     := scripts/need-packages
FROM_CONDA_FORGE := @scripts/conda-forge
XVFB     := $(if $(filter Linux,$(shell uname)),xvfb-run -a -s '-screen 0 1600x1000x24')
LINTER   := build/tools/golangci-lint-v2.15.0
APIDIFF  := build/tools/apidiff-v0.0.0-20261211212107-2c960c75c82f

VIEWER_PACKAGES := g++ pkg-config libegl1 libgl1-mesa-dev libgl1-mesa-dri libx11-dev libxrandr-dev \
                   libxcursor-dev libxinerama-dev libxi-dev libxxf86vm-dev fonts-wqy-microhei
BLENDER_PACKAGES := blender python3-numpy
TEST_PACKAGES   := xvfb xauth xdotool ffmpeg git libbullet-dev munge slurmctld slurmd slurm-client

# Packages that reach no cgo of ours, so that the race detector does not recompile ImGui.
PURE = $(shell $(GO) list -f '{{.ImportPath}} {{join .Deps " "}}' ./... | grep -v -e go-gl/gl -e cimgui-go | cut -d' ' -f1)
SLOW_AND_SERIAL := %/models %/geo/tetra %/physic/internal/rigid

# A file's name reaches the shell as a variable, never as part of the command.
unexport MODEL
export DRAPE_MODEL := $(value MODEL)
export PREFIX DESTDIR

.PHONY: help demo build headless viewer-packages packages test test-all test-race test-noasm test-bullet test-cross test-neon \
        test-install lint linter apidiff validate soak bench-scale fuzz install dist clean

help: ## list the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 16

demo: build ## open the viewer; MODEL=x.obj opens a file
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" != Linux ]; then \
		bin/drape -- "$${DRAPE_MODEL:-breeze}"; \
	else \
		bin/drape render -o out/demo.png --frames 120 -- "$${DRAPE_MODEL:-breeze}" && \
		echo "There is no display, so Drape drew a picture: $$PWD/out/demo.png"; \
	fi

build: viewer-packages ## build bin/drape; TAGS=bullet adds the Bullet engine
	$(if $(findstring bullet,$(TAGS)),@$(NEED) libbullet-dev)
	$(BUILD) -tags '$(TAGS)' -o bin/drape ./cmd/drape

headless: ## build bin/drape-headless in seconds: no viewer, no cgo
	CGO_ENABLED=0 $(BUILD) -o bin/drape-headless ./cmd/drape

viewer-packages:
	@$(NEED) $(VIEWER_PACKAGES)
	@if [ "$$($(GO) list -f '{{.Stale}}' github.com/AllenDang/cimgui-go/imgui)" = true ]; then \
		echo "The first build compiles ImGui, and takes 5 to 6 minutes. Later ones take seconds."; \
	fi

test: test-all test-race test-noasm test-bullet test-cross test-neon test-install test-blender ## run every test that needs no conda

packages: viewer-packages
	@$(NEED) $(TEST_PACKAGES)

test-all: packages
	$(XVFB) $(GO) test -timeout 20m ./...

test-race:
	$(GO) test -race -short $(filter-out $(SLOW_AND_SERIAL),$(PURE))

test-noasm:
	$(GO) test -tags noasm -short ./physic/... ./geo/bvh

test-bullet: packages
	$(GO) test -tags bullet ./physic/bullet/... ./physic/internal/conformance ./internal/engines/...
	$(GO) build -tags bullet -o /dev/null ./cmd/drape
	$(GO) test -tags bullet -run OpeningAndReloading ./demo

test-cross:
	CGO_ENABLED=0 GOOS=linux GOARCH=arm64 $(GO) build -o /dev/null ./cmd/drape
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 $(GO) build -o /dev/null ./cmd/drape

# On an ARM machine test-all has run them.
test-neon:
ifeq ($(shell uname -sm),Linux x86_64)
	@$(NEED) qemu-user
	CGO_ENABLED=0 GOARCH=arm64 $(GO) test -exec qemu-aarch64 -short $(addprefix ./physic/internal/,kernel cholesky volume collide integrate)
endif

test-install: packages
	$(GO) test -tags install -run Install ./internal/project

lint: packages linter ## run go vet and golangci-lint
	$(GO) vet -tags bullet ./...
	$(GO) -C physic/internal/kernel/gen vet .
	cd physic/internal/kernel/gen && '$(abspath $(LINTER))' run
	$(LINTER) run --build-tags bullet,install,interop,soak

linter: $(LINTER)
$(LINTER):
	GOBIN='$(abspath $(@D))' $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(patsubst golangci-lint-%,%,$(@F))
	mv $(@D)/golangci-lint $@

apidiff: packages $(APIDIFF) ## fail if a public package no longer fits code written for the release
	@GO='$(GO)' scripts/check-api '$(abspath $(APIDIFF))' $(RELEASE)

$(APIDIFF):
	GOBIN='$(abspath $(@D))' $(GO) install golang.org/x/exp/cmd/apidiff@$(patsubst apidiff-%,%,$(@F))
	mv $(@D)/apidiff $@

validate: ## compare with closed forms, and update docs/validation.md (about 20 minutes)
	$(GO) run ./physic/internal/validation/report

soak: ## run every scene to its end, and each built-in one for 10,000 frames (about an hour)
	DRAPE_SCENES=50 $(GO) test -run RandomScenes ./physic
	$(GO) test -tags soak -run Soak -timeout 0 -v ./internal/project

bench-scale: ## time loading, set-up and export at 100,000 and 1,000,000 triangles
	$(GO) run ./internal/bake/bench

FUZZTIME ?= 1m
fuzz: ## fuzz each parser for FUZZTIME
	@set -e; for package in $(PURE); do \
		for target in $$($(GO) test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			$(GO) test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $$package; \
		done; \
	done

install: build ## install drape in PREFIX/bin
	install -d "$$DESTDIR$$PREFIX/bin"
	install -m 755 bin/drape "$$DESTDIR$$PREFIX/bin/drape"
	@echo "Installed $$DESTDIR$$PREFIX/bin/drape"

DIST = drape-$(or $(VERSION),dev)-$(PLATFORM)
dist: build headless addon ## pack the binaries, the manual, the licences and the add-on in dist/
	rm -rf build/$(DIST)
	mkdir -p build/$(DIST) dist
	cp -R bin/drape bin/drape-headless LICENSE $(wildcard README.md docs) build/$(DIST)/
	scripts/licences build/$(DIST)/licenses
	tar -C build -czf dist/$(DIST).tar.gz $(DIST)
	@echo "Packed dist/$(DIST).tar.gz"

clean: ## remove what was built
	rm -rf bin build dist out

include geo/bvh/bench/bench.mk
include geo/meshio/meshio.mk
include demo/demo.mk
include internal/bench/bench.mk
include blender/blender.mk
