#pragma once
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <vector>

#include "native.h"

inline btVector3 toBullet(Vec v) { return {v.x, v.y, v.z}; }
inline btVector3 toBullet(Point p) { return {p.x, p.y, p.z}; }
inline Vec toVec(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

// LineList collects Bullet's debug drawing.
struct LineList final : btIDebugDraw {
  std::vector<Line> lines;

  void drawLine(const btVector3 &from, const btVector3 &to, const btVector3 &color) override;
  void drawContactPoint(const btVector3 &point, const btVector3 &normal, btScalar, int, const btVector3 &color) override;
  void reportErrorWarning(const char *) override {}
  void draw3dText(const btVector3 &, const char *) override {}
  void setDebugMode(int) override {}
  int getDebugMode() const override { return DBG_NoDebug; }
};

// MeshCollider is a triangle mesh, as soft bodies meet it.
struct MeshCollider {
  const btRigidBody *body;
  const btBvhTriangleMeshShape *shape;
  btTransform placement;  // of the shape in the body
  bool closed;            // and facing outward
};

// Runs in each step, after Bullet has found its own contacts and before it solves the soft bodies.
void findMeshContacts(btDynamicsWorld *, btScalar step);

// The collision group of soft bodies, which meshes leave out of their mask.
constexpr int softGroup = 64;

struct World {
  std::vector<MeshCollider> meshes;
  btSoftBodyRigidBodyCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  LineList drawing;
  btSoftRigidDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

// The user index of the large box that stands in for a plane.
constexpr int planeIndex = 1;
