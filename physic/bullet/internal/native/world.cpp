//go:build bullet

#include "world.hpp"

namespace {

Point toPoint(const btVector3 &v) { return {float(v.x()), float(v.y()), float(v.z())}; }

// Bullet multiplies restitutions, and has only this process-wide hook to change that.
const bool takesLargerRestitution = [] {
  gCalculateCombinedRestitutionCallback = [](const btCollisionObject *a, const btCollisionObject *b) {
    return btMax(a->getRestitution(), b->getRestitution());
  };
  return true;
}();

// Calls visit with the point and the normal of each contact.
template <class Visit>
void eachContact(World &w, Visit visit) {
  for (int i = 0; i < w.dispatcher.getNumManifolds(); i++) {
    const btPersistentManifold &manifold = *w.dispatcher.getManifoldByIndexInternal(i);
    for (int j = 0; j < manifold.getNumContacts(); j++) {
      const btManifoldPoint &point = manifold.getContactPoint(j);
      if (point.getAppliedImpulse() > 0) visit(point.getPositionWorldOnB(), point.m_normalWorldOnB);
    }
  }
  const btSoftBodyArray &bodies = w.dynamics.getSoftBodyArray();
  for (int i = 0; i < bodies.size(); i++) {
    const btSoftBody &b = *bodies[i];
    for (int j = 0; j < b.m_rcontacts.size(); j++) visit(b.m_rcontacts[j].m_node->m_x, b.m_rcontacts[j].m_cti.m_normal);
    for (int j = 0; j < b.m_scontacts.size(); j++) visit(b.m_scontacts[j].m_node->m_x, b.m_scontacts[j].m_normal);
  }
}

void drawShapes(World &w) {
  const btCollisionObjectArray &objects = w.dynamics.getCollisionObjectArray();
  for (int i = 0; i < objects.size(); i++) {
    const btRigidBody *body = btRigidBody::upcast(objects[i]);
    if (!body || body->getUserIndex() == planeIndex) continue;
    const bool hasMass = body->getInvMass() > 0;
    const btVector3 color = hasMass ? btVector3(0.3, 1, 0.3) : btVector3(0.2, 0.8, 1);
    w.dynamics.debugDrawObject(body->getWorldTransform(), body->getCollisionShape(), color);
    btVector3 lo, hi;
    body->getAabb(lo, hi);
    w.drawing.drawAabb(lo, hi, {1, 0.8, 0.2});
    if (hasMass) w.drawing.drawTransform(body->getWorldTransform(), body->getCcdMotionThreshold() / 2);
  }
}

}  // namespace

void LineList::drawLine(const btVector3 &from, const btVector3 &to, const btVector3 &color) {
  lines.push_back({toPoint(from), toPoint(to), toPoint(color)});
}

void LineList::drawContactPoint(const btVector3 &point, const btVector3 &normal, btScalar, int, const btVector3 &color) {
  drawLine(point, point + 0.02 * normal, color);
}

World *worldNew() {
  auto *w = new World;
  w->dynamics.setDebugDrawer(&w->drawing);
  w->dynamics.setInternalTickCallback(findMeshContacts, w);
  w->dynamics.getWorldInfo().m_sparsesdf.setDefaultVoxelsz(0.02);  // the default, 0.25 m, misses small shapes
  w->dynamics.getWorldInfo().m_sparsesdf.Reset();
  btContactSolverInfo &solver = w->dynamics.getSolverInfo();
  solver.m_numIterations = 20;
  solver.m_splitImpulsePenetrationThreshold = 0;  // so that no overlap turns into speed
  solver.m_warmstartingFactor = 1;               // with the default, 0.85, a stack creeps until it falls
  solver.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
  return w;
}

void worldFree(World *w) { delete w; }

void worldConfigure(World *w, Vec gravity, double airDensity) {
  w->dynamics.setGravity(toBullet(gravity));
  w->dynamics.getWorldInfo().m_gravity = toBullet(gravity);
  w->dynamics.getWorldInfo().air_density = airDensity;
}

void worldStep(World *w, double seconds) { w->dynamics.stepSimulation(seconds, 0); }

int worldEndFrame(World *w) {
  w->dynamics.getWorldInfo().m_sparsesdf.GarbageCollect();
  int count = 0;
  eachContact(*w, [&](const btVector3 &, const btVector3 &) { count++; });
  return count;
}

const Line *worldDraw(World *w, bool shapes, bool contacts, int *count) {
  w->drawing.lines.clear();
  if (shapes) drawShapes(*w);
  if (contacts)
    eachContact(*w, [&](const btVector3 &point, const btVector3 &normal) {
      w->drawing.drawContactPoint(point, normal, 0, 0, {1, 0.3, 0.1});
    });
  *count = int(w->drawing.lines.size());
  return w->drawing.lines.data();
}
