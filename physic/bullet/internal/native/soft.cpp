//go:build bullet

#include <BulletSoftBody/btSoftBodyHelpers.h>

#include <cmath>
#include <memory>

#include "world.hpp"

struct Soft {
  World *world;
  std::unique_ptr<btSoftBody> body;
  std::vector<int> linkOrder;  // for each of Bullet's links, the caller's number
};

Soft *softNew(World *w, const Vec *positions, int count, const int32_t *corners, int triangleCount, const Link *links, int linkCount) {
  std::vector<btVector3> nodes;
  for (int i = 0; i < count; i++) nodes.push_back(toBullet(positions[i]));
  auto *s = new Soft{w, std::make_unique<btSoftBody>(&w->dynamics.getWorldInfo(), count, nodes.data(), nullptr), {}};
  btSoftBody &body = *s->body;
  for (const int32_t *t = corners; t < corners + 3 * triangleCount; t += 3) body.appendFace(t[0], t[1], t[2]);
  for (int i = 0; i < linkCount; i++) {
    body.appendLink(links[i].a, links[i].b);
    body.m_links[i].m_c1 = i;  // carried through the reordering, and then set properly by softTune
  }
  btSoftBodyHelpers::ReoptimizeLinkOrder(&body);
  for (int i = 0; i < linkCount; i++) s->linkOrder.push_back(int(body.m_links[i].m_c1));

  // Left to itself, Bullet would do this on the first step, and overwrite softTune's constants.
  body.m_bUpdateRtCst = false;
  body.updateArea(false);
  body.updateNormals();
  body.initializeFaceTree();

  body.m_cfg.collisions = btSoftBody::fCollision::SDF_RS | btSoftBody::fCollision::VF_SS;
  body.m_cfg.m_psequence.clear();  // contacts last, so that links cannot pull a node back through a surface
  for (auto solver : {btSoftBody::ePSolver::Linear, btSoftBody::ePSolver::SContacts, btSoftBody::ePSolver::RContacts})
    body.m_cfg.m_psequence.push_back(solver);
  body.m_cfg.kKHR = 1;  // every massless body is kinematic, and should be as hard as a static one
  body.m_cfg.aeromodel = btSoftBody::eAeroModel::V_TwoSidedLiftDrag;
  body.setActivationState(DISABLE_DEACTIVATION);
  w->dynamics.addSoftBody(&body, softGroup);
  return s;
}

void softFree(Soft *s) {
  // Other soft bodies' contacts may point at this one's faces.
  btSoftBodyArray &others = s->world->dynamics.getSoftBodyArray();
  for (int i = 0; i < others.size(); i++) others[i]->m_scontacts.clear();
  s->world->dynamics.removeSoftBody(s->body.get());
  delete s;
}

void softTune(Soft *s, const SoftSpec *spec, const double *inverseMasses, const Link *links) {
  btSoftBody &body = *s->body;
  for (int i = 0; i < body.m_nodes.size(); i++) body.m_nodes[i].m_im = inverseMasses[i];
  for (int i = 0; i < body.m_links.size(); i++) {
    // Each iteration then closes the share of the error that makes the link a spring of the given stiffness.
    const Link &given = links[s->linkOrder[i]];
    btSoftBody::Link &link = body.m_links[i];
    const double mobility = link.m_n[0]->m_im + link.m_n[1]->m_im;
    const double give = spec->iterations / (given.stiffness * spec->step * spec->step);
    link.m_rl = given.length;
    link.m_c1 = given.length * given.length;
    link.m_c0 = mobility > 0 && given.stiffness > 0 ? mobility + give : 0;
  }
  btSoftBody::Config &config = body.m_cfg;
  config.piterations = spec->iterations;
  config.kDP = -std::expm1(-spec->drag * spec->step);
  config.kDF = std::sqrt(spec->friction);
  config.kPR = spec->pressure * std::abs(body.getVolume()) / 2;  // its areas are doubled
  config.kDG = config.kLF = spec->catchesAir ? 1.2 : 0;
  body.setWindVelocity(toBullet(spec->wind));
  body.getCollisionShape()->setMargin(spec->margin);
}

void softWrite(Soft *s, const Vec *positions, const Vec *velocities) {
  for (int i = 0; i < s->body->m_nodes.size(); i++) {
    btSoftBody::Node &node = s->body->m_nodes[i];
    node.m_x = node.m_q = toBullet(positions[i]);
    node.m_v = toBullet(velocities[i]);
  }
  s->body->updateNormals();
}

void softRead(const Soft *s, Vec *positions, Vec *velocities) {
  for (int i = 0; i < s->body->m_nodes.size(); i++) {
    positions[i] = toVec(s->body->m_nodes[i].m_x);
    velocities[i] = toVec(s->body->m_nodes[i].m_v);
  }
}

void softSteer(Soft *s, const int32_t *nodes, const Vec *targets, int count, double seconds) {
  for (int i = 0; i < count; i++) {
    btSoftBody::Node &node = s->body->m_nodes[nodes[i]];
    node.m_v = (toBullet(targets[i]) - node.m_x) / seconds;
  }
}

void softKick(Soft *s, const Vec *accelerations, double seconds) {
  for (int i = 0; i < s->body->m_nodes.size(); i++) {
    btSoftBody::Node &node = s->body->m_nodes[i];
    if (node.m_im > 0) node.m_v += toBullet(accelerations[i]) * seconds;
  }
}
