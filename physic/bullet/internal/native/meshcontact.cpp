//go:build bullet

// Bullet's own way to meet a soft body with a triangle mesh builds a distance
// field for each triangle, 6 cm thick, and takes minutes a frame on a character.
// This finds the contacts through the mesh's tree, and leaves them to Bullet's solver.
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

#include "world.hpp"

namespace {

constexpr double leastMargin = 0.003;  // m; only nodes collide, and a thinner layer would let edges show through
constexpr double rescueDepth = 0.02;   // m inside a closed mesh, from which a node is brought back

struct Nearest final : btTriangleCallback {
  btVector3 from, point{0, 0, 0};
  double distance = BT_LARGE_FLOAT;
  double height = 0;  // of from, above the plane of the nearest triangle
  btVoronoiSimplexSolver solver;

  void processTriangle(btVector3 *t, int, int) override {
    btVector3 normal = (t[1] - t[0]).cross(t[2] - t[0]);
    if (normal.length2() == 0) return;
    const double h = normal.normalize().dot(from - t[0]);
    if (btFabs(h) > distance + 1e-9) return;
    btSubSimplexClosestResult closest;
    solver.closestPtPointTriangle(from, t[0], t[1], t[2], closest);
    // Of the triangles that share the nearest edge, the one seen most squarely tells the side.
    const double d = from.distance(closest.m_closestPointOnSimplex);
    if (d < distance - 1e-9 || (d < distance + 1e-9 && btFabs(h) > btFabs(height))) {
      point = closest.m_closestPointOnSimplex;
      distance = d;
      height = h;
    }
  }
};

void collide(btSoftBody &soft, btSoftBody::Node &node, const MeshCollider &mesh, double step) {
  const btRigidBody &body = *mesh.body;
  const btVector3 lever = node.m_x - body.getCenterOfMassPosition();
  const btVector3 motion = node.m_x - node.m_q - body.getVelocityInLocalPoint(lever) * step;
  const btTransform toWorld = body.getWorldTransform() * mesh.placement;
  const double margin = btMax(soft.getCollisionShape()->getMargin(), leastMargin);
  const double reach = margin + motion.length() + (mesh.closed ? rescueDepth : 0);

  Nearest nearest;
  nearest.from = toWorld.invXform(node.m_x - motion);
  mesh.shape->processAllTriangles(&nearest, nearest.from - btVector3(reach, reach, reach), nearest.from + btVector3(reach, reach, reach));
  if (nearest.distance > reach || nearest.distance == 0) return;
  const double side = mesh.closed && nearest.height < 0 ? -1 : 1;
  const btVector3 normal = toWorld.getBasis() * (nearest.from - nearest.point) * (side / nearest.distance);

  btSoftBody::RContact contact;
  contact.m_cti.m_colObj = &body;
  contact.m_cti.m_normal = normal;
  contact.m_cti.m_offset = -normal.dot(toWorld * nearest.point) - margin;
  if (normal.dot(node.m_x) + contact.m_cti.m_offset >= 0) return;
  const double pressing = -motion.dot(normal), slip = (motion + normal * pressing).length();
  const double grip = soft.m_cfg.kDF * body.getFriction() * btMax(pressing, 0.0);
  contact.m_node = &node;
  contact.m_c0 = btMatrix3x3::getIdentity() * (1 / (node.m_im * step));  // impulse for each metre moved
  contact.m_c1 = lever;
  contact.m_c2 = node.m_im * step;
  contact.m_c3 = slip <= grip ? 0 : 1 - grip / slip;  // the share of the slip that is kept
  contact.m_c4 = 1;
  soft.m_rcontacts.push_back(contact);
}

}  // namespace

void findMeshContacts(btDynamicsWorld *dynamics, btScalar step) {
  World &w = *static_cast<World *>(dynamics->getWorldUserInfo());
  for (const MeshCollider &mesh : w.meshes) {
    for (int i = 0; i < w.dynamics.getSoftBodyArray().size(); i++) {
      btSoftBody &soft = *w.dynamics.getSoftBodyArray()[i];
      for (int j = 0; j < soft.m_nodes.size(); j++)
        if (soft.m_nodes[j].m_im > 0) collide(soft, soft.m_nodes[j], mesh, step);
    }
  }
}
