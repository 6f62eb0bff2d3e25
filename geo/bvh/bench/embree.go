//go:build embree

package main

/*
#cgo CFLAGS: -O2
#cgo LDFLAGS: -lembree3
#include <embree3/rtcore.h>
#include <math.h>

// The loop is in C so that Embree does not pay for a cgo call on each ray.
static void cast(RTCScene scene, const float *rays, float *distances, int count) {
	struct RTCIntersectContext context;
	rtcInitIntersectContext(&context);
	for (int i = 0; i < count; i++, rays += 6) {
		struct RTCRayHit query = {
			.ray = {.org_x = rays[0], .org_y = rays[1], .org_z = rays[2],
			        .dir_x = rays[3], .dir_y = rays[4], .dir_z = rays[5], .tfar = INFINITY, .mask = ~0u},
			.hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
		};
		rtcIntersect1(scene, &context, &query);
		distances[i] = query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : query.ray.tfar;
	}
}

static RTCDevice oneThread(void) { return rtcNewDevice("threads=1"); }
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/drape/drape/geo"
)

// embree is one mesh in an Embree scene, on one thread.
type embree struct {
	scene    C.RTCScene
	geometry C.RTCGeometry
}

// newEmbree makes a scene that is built at medium quality on each commit, or else refitted.
func newEmbree(mesh *geo.Mesh, refit bool) embree {
	device := C.oneThread()
	e := embree{C.rtcNewScene(device), C.rtcNewGeometry(device, C.RTC_GEOMETRY_TYPE_TRIANGLE)}
	vertices := C.rtcSetNewGeometryBuffer(e.geometry, C.RTC_BUFFER_TYPE_VERTEX, 0, C.RTC_FORMAT_FLOAT3, 12, C.size_t(len(mesh.Positions)))
	indices := C.rtcSetNewGeometryBuffer(e.geometry, C.RTC_BUFFER_TYPE_INDEX, 0, C.RTC_FORMAT_UINT3, 12, C.size_t(len(mesh.Triangles)))
	copy(unsafe.Slice((*mgl32.Vec3)(vertices), len(mesh.Positions)), mesh.Positions)
	copy(unsafe.Slice((*[3]int32)(indices), len(mesh.Triangles)), mesh.Triangles)
	if refit {
		C.rtcSetSceneFlags(e.scene, C.RTC_SCENE_FLAG_DYNAMIC)
		C.rtcSetSceneBuildQuality(e.scene, C.RTC_BUILD_QUALITY_LOW)
		C.rtcSetGeometryBuildQuality(e.geometry, C.RTC_BUILD_QUALITY_REFIT)
	}
	C.rtcAttachGeometry(e.scene, e.geometry)
	e.commit()
	return e
}

func (e embree) commit() {
	C.rtcUpdateGeometryBuffer(e.geometry, C.RTC_BUFFER_TYPE_VERTEX, 0)
	C.rtcCommitGeometry(e.geometry)
	C.rtcCommitScene(e.scene)
}

func (e embree) cast(rays []geo.Ray, distances []float32) {
	C.cast(e.scene, (*C.float)(&rays[0].Origin[0]), (*C.float)(&distances[0]), C.int(len(rays)))
}
