// Runs a cloth in Jolt: one distance constraint on each edge, and long-range attachments to its pins.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

#include "job.h"

using namespace JPH;

namespace {

struct OneLayer final : BroadPhaseLayerInterface {
  uint GetNumBroadPhaseLayers() const override { return 1; }
  BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

// Neighbours in the new order share no vertex, so the processor overlaps them.
// It breaks Jolt's own groups, and so is safe on one thread only.
void sortByColour(SoftBodySharedSettings &cloth) {
  std::vector<uint64> taken(cloth.mVertices.size());
  std::vector<std::vector<SoftBodySharedSettings::Edge>> colours(64);
  for (const auto &edge : cloth.mEdgeConstraints) {
    uint64 &a = taken[edge.mVertex[0]], &b = taken[edge.mVertex[1]];
    const int colour = __builtin_ctzll(~(a | b) | uint64(1) << 63);
    a |= uint64(1) << colour;
    b |= uint64(1) << colour;
    colours[colour].push_back(edge);
  }
  cloth.mEdgeConstraints.clear();
  for (const auto &colour : colours)
    for (const auto &edge : colour) cloth.mEdgeConstraints.push_back(edge);
}

// Ties each free vertex to its nearest pin, no farther away than it starts.
void attachToPins(SoftBodySharedSettings &cloth) {
  const auto &vertices = cloth.mVertices;
  std::vector<uint32> pins;
  for (uint32 v = 0; v < vertices.size(); v++)
    if (vertices[v].mInvMass == 0) pins.push_back(v);
  for (uint32 v = 0; v < vertices.size() && !pins.empty(); v++) {
    if (vertices[v].mInvMass == 0) continue;
    const auto distance = [&](uint32 pin) { return (Vec3(vertices[pin].mPosition) - Vec3(vertices[v].mPosition)).Length(); };
    const uint32 pin = *std::min_element(pins.begin(), pins.end(), [&](uint32 a, uint32 b) { return distance(a) < distance(b); });
    cloth.mLRAConstraints.emplace_back(pin, v, distance(pin));
  }
}

SoftBodyCreationSettings makeCloth(const Job &job) {
  Ref<SoftBodySharedSettings> cloth = new SoftBodySharedSettings;
  for (size_t i = 0; i < job.positions.size(); i++) {
    const Point &p = job.positions[i];
    cloth->mVertices.emplace_back(Float3(p[0], p[1], p[2]), Float3(0, 0, 0), job.inverseMasses[i][0]);
  }
  for (const auto &t : job.triangles) cloth->AddFace(SoftBodySharedSettings::Face(t[0], t[1], t[2]));
  for (const auto &e : job.edges) cloth->mEdgeConstraints.emplace_back(e[0], e[1], job.tuning);
  cloth->CalculateEdgeLengths();
  attachToPins(*cloth);
  cloth->Optimize();
  if (job.sortEdges) sortByColour(*cloth);

  SoftBodyCreationSettings settings(cloth, RVec3::sZero(), Quat::sIdentity(), 0);
  settings.mNumIterations = job.substeps;
  settings.mLinearDamping = job.drag;
  settings.mFriction = job.friction;
  settings.mVertexRadius = job.thickness / 2;
  settings.mAllowSleeping = false;
  return settings;
}

void addCollider(BodyInterface &bodies, const Job &job, const Shape *shape, RVec3 position) {
  BodyCreationSettings settings(shape, position, Quat::sIdentity(), EMotionType::Static, 0);
  settings.mFriction = job.friction;
  bodies.CreateAndAddBody(settings, EActivation::DontActivate);
}

}  // namespace

int main() {
  const Job job = readJob();
  RegisterDefaultAllocator();
  Factory::sInstance = new Factory;
  RegisterTypes();
  TempAllocatorImpl scratch(64 << 20);
  JobSystemThreadPool pool(cMaxPhysicsJobs, cMaxPhysicsBarriers, job.threads - 1);

  OneLayer layers;
  ObjectVsBroadPhaseLayerFilter anyLayer;
  ObjectLayerPairFilter anyPair;
  PhysicsSystem world;
  world.Init(64, 0, 1024, 1024, layers, anyLayer, anyPair);
  world.SetGravity(Vec3(job.gravity[0], job.gravity[1], job.gravity[2]));

  BodyInterface &bodies = world.GetBodyInterface();
  for (const auto &s : job.spheres) addCollider(bodies, job, new SphereShape(s[3]), RVec3(s[0], s[1], s[2]));
  for (const auto &f : job.floors) addCollider(bodies, job, new PlaneShape(Plane(Vec3::sAxisY(), 0)), RVec3(0, f[0], 0));
  const Body *body = bodies.CreateSoftBody(makeCloth(job));
  bodies.AddBody(body->GetID(), EActivation::Activate);
  const auto *cloth = static_cast<const SoftBodyMotionProperties *>(body->GetMotionProperties());

  serve(
      job, [&] { world.Update(job.frameTime, 1, &scratch, &pool); },
      [&](size_t i) {
        const RVec3 p = body->GetCenterOfMassTransform() * cloth->GetVertex(i).mPosition;
        return Point{p.GetX(), p.GetY(), p.GetZ()};
      });
}
