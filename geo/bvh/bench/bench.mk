.PHONY: bench-bvh
bench-bvh: ## time geo/bvh beside Embree, on a million triangles
	@$(NEED) gcc libembree-dev
	$(GO) run -tags embree ./geo/bvh/bench
