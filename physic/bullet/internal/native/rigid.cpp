//go:build bullet

#include <algorithm>
#include <cmath>
#include <memory>

#include "world.hpp"

struct Rigid {
  World *world;
  btTriangleMesh triangles;
  std::unique_ptr<btCollisionShape> shape;
  btCompoundShape offset{false};
  btQuaternion principal;  // Bullet wants a body's axes to be those of its inertia
  std::unique_ptr<btRigidBody> body;

  btTransform transformOf(const Motion &m) const {
    const Vec &v = m.rotation.v;
    return btTransform(btQuaternion(v.x, v.y, v.z, m.rotation.w) * principal, toBullet(m.center));
  }
};

namespace {

// Soft bodies meet convex shapes far better than Bullet's own plane, so a plane is a box.
constexpr double planeHalfWidth = 2000, planeHalfDepth = 50;

btCollisionShape *withMargin(btCollisionShape *shape, double margin) {
  shape->setMargin(margin);
  return shape;
}

btCollisionShape *newShape(const RigidSpec &spec, const Point *points, int pointCount, btTriangleMesh &triangles) {
  switch (spec.kind) {
    case PlaneShape:
      return withMargin(new btBoxShape({planeHalfWidth, planeHalfDepth, planeHalfWidth}), 0.01);
    case RoundShape:
      if (spec.height > 0) return new btCapsuleShape(spec.radius, spec.height);
      return new btSphereShape(spec.radius);
    case BoxShape:
      return withMargin(new btBoxShape(toBullet(spec.size) / 2), 0.02 * spec.innerRadius);
    case HullShape: {
      auto *hull = new btConvexHullShape;
      for (int i = 0; i < pointCount; i++) hull->addPoint(toBullet(points[i]), false);
      hull->setMargin(0.01 * spec.innerRadius);
      hull->recalcLocalAabb();
      return hull;
    }
    default:
      return new btBvhTriangleMeshShape(&triangles, false);
  }
}

}  // namespace

Rigid *rigidNew(World *w, const RigidSpec *spec, const Point *points, int pointCount, const int32_t *corners, int triangleCount) {
  auto *r = new Rigid;
  r->world = w;
  for (const int32_t *t = corners; t < corners + 3 * triangleCount; t += 3)
    r->triangles.addTriangle(toBullet(points[t[0]]), toBullet(points[t[1]]), toBullet(points[t[2]]));
  r->shape.reset(newShape(*spec, points, pointCount, r->triangles));

  const double *i = spec->inertia;
  btMatrix3x3 inertia(i[0], i[1], i[2], i[3], i[4], i[5], i[6], i[7], i[8]), axes;
  inertia.diagonalize(axes, 1e-12, 50);
  axes.getRotation(r->principal);
  btTransform placement = btTransform(axes, toBullet(spec->center)).inverse();
  if (spec->kind == PlaneShape) placement.getOrigin()[1] -= planeHalfDepth;
  btCollisionShape *shape = r->shape.get();
  if (!(placement == btTransform::getIdentity())) {
    r->offset.addChildShape(placement, shape);
    shape = &r->offset;
  }

  r->body = std::make_unique<btRigidBody>(spec->mass, nullptr, shape, btVector3(inertia[0][0], inertia[1][1], inertia[2][2]));
  btRigidBody &body = *r->body;
  body.setFriction(std::sqrt(spec->friction));  // Bullet multiplies a pair's
  body.setRestitution(spec->restitution);
  body.setActivationState(DISABLE_DEACTIVATION);
  if (spec->restitution > 0) body.setContactProcessingThreshold(0);  // a contact across a gap would eat the bounce
  if (spec->kind == PlaneShape) body.setUserIndex(planeIndex);
  if (spec->mass > 0) {
    body.setCcdMotionThreshold(spec->innerRadius);
    body.setCcdSweptSphereRadius(0.9 * spec->innerRadius);
  } else {
    body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
  }
  if (spec->kind == MeshShape) {
    w->meshes.push_back({&body, static_cast<btBvhTriangleMeshShape *>(r->shape.get()), placement, spec->closed});
    w->dynamics.addRigidBody(&body, btBroadphaseProxy::StaticFilter, ~(btBroadphaseProxy::StaticFilter | softGroup));
  } else {
    w->dynamics.addRigidBody(&body);
  }
  return r;
}

void rigidFree(Rigid *r) {
  btSoftRigidDynamicsWorld &dynamics = r->world->dynamics;
  dynamics.removeRigidBody(r->body.get());
  dynamics.getWorldInfo().m_sparsesdf.RemoveReferences(r->shape.get());
  std::vector<MeshCollider> &meshes = r->world->meshes;
  const auto isThis = [&](const MeshCollider &mesh) { return mesh.body == r->body.get(); };
  meshes.erase(std::remove_if(meshes.begin(), meshes.end(), isThis), meshes.end());
  delete r;
}

void rigidPlace(Rigid *r, Motion m) {
  r->body->setWorldTransform(r->transformOf(m));  // twice, or a kinematic body would sweep there
  r->body->setCenterOfMassTransform(r->transformOf(m));
  r->body->setLinearVelocity(toBullet(m.velocity));
  r->body->setAngularVelocity(toBullet(m.spin));
}

void rigidSweep(Rigid *r, Motion m) { r->body->setWorldTransform(r->transformOf(m)); }

void rigidLoad(Rigid *r, Vec force, Vec torque, double drag) {
  r->body->applyCentralForce(toBullet(force));
  r->body->applyTorque(toBullet(torque));
  r->body->setDamping(-std::expm1(-drag), -std::expm1(-drag));
}

Motion rigidMotion(const Rigid *r) {
  const btRigidBody &b = *r->body;
  const btQuaternion q = b.getOrientation() * r->principal.inverse();
  return {toVec(b.getCenterOfMassPosition()), {q.w(), {q.x(), q.y(), q.z()}}, toVec(b.getLinearVelocity()), toVec(b.getAngularVelocity())};
}
