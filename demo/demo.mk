.PHONY: bench-viewer

bench-viewer: viewer-packages ## time the hand-over of a frame from physics to the GPU
	@$(GO) test -run '^$$' -bench HandOver -benchtime 120x ./demo
