// Runs a cloth in Bullet's position-based solver, or a solid in its implicit one. There are no colliders.
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletSoftBody/btDeformableBodySolver.h>
#include <BulletSoftBody/btDeformableMultiBodyConstraintSolver.h>
#include <BulletSoftBody/btDeformableMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>

#include "job.h"

// The process ends with the job, so nothing here is freed.
namespace {

btVector3 vectorOf(const Point &p) { return {p[0], p[1], p[2]}; }

btSoftBody *makeNodes(const Job &job, btSoftBodyWorldInfo &info) {
  std::vector<btVector3> positions;
  std::vector<btScalar> masses;
  for (const Point &p : job.positions) positions.push_back(vectorOf(p));
  for (const auto &inverse : job.inverseMasses) masses.push_back(inverse[0] > 0 ? 1 / inverse[0] : 0);
  info.m_gravity = vectorOf(job.gravity);
  info.air_density = 0;
  auto *body = new btSoftBody(&info, int(positions.size()), positions.data(), masses.data());
  body->setActivationState(DISABLE_DEACTIVATION);
  return body;
}

void run(const Job &job, btDynamicsWorld &world, btSoftBody &body, btScalar keptSpeed) {
  const auto step = [&] {
    for (int s = 0; s < job.substeps; s++) {
      world.stepSimulation(job.frameTime / job.substeps, 0);
      if (keptSpeed < 1)
        for (int i = 0; i < body.m_nodes.size(); i++) {
          body.m_nodes[i].m_v *= keptSpeed;
          body.m_nodes[i].m_vn *= keptSpeed;
        }
    }
  };
  serve(job, step, [&](size_t i) {
    const btVector3 &p = body.m_nodes[int(i)].m_x;
    return Point{p.x(), p.y(), p.z()};
  });
}

void runCloth(const Job &job, btCollisionConfiguration *configuration, btScalar keptSpeed) {
  auto *world = new btSoftRigidDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                             new btSequentialImpulseConstraintSolver, configuration);
  btSoftBody *cloth = makeNodes(job, world->getWorldInfo());
  for (const auto &e : job.edges) cloth->appendLink(e[0], e[1]);
  for (const auto &t : job.triangles) cloth->appendFace(t[0], t[1], t[2]);
  btSoftBodyHelpers::ReoptimizeLinkOrder(cloth);
  cloth->m_cfg.piterations = int(job.tuning);
  cloth->m_cfg.kDP = 1 - keptSpeed;
  cloth->m_cfg.collisions = btSoftBody::fCollision::SDF_RS;
  world->addSoftBody(cloth);
  run(job, *world, *cloth, 1);
}

void runSolid(const Job &job, btCollisionConfiguration *configuration, btScalar keptSpeed) {
  auto *bodySolver = new btDeformableBodySolver;
  auto *solver = new btDeformableMultiBodyConstraintSolver;
  solver->setDeformableSolver(bodySolver);
  auto *world = new btDeformableMultiBodyDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                                       solver, configuration, bodySolver);
  world->setGravity(vectorOf(job.gravity));
  world->setImplicit(true);
  world->setLineSearch(false);
  world->setUseProjection(true);  // without it the implicit solve does nothing

  btSoftBody *solid = makeNodes(job, world->getWorldInfo());
  for (const auto &t : job.tetrahedra) solid->appendTetra(t[0], t[1], t[2], t[3]);
  solid->initializeDmInverse();
  solid->m_tetraScratches.resize(solid->m_tetras.size());
  solid->m_tetraScratchesTn.resize(solid->m_tetras.size());
  solid->m_sleepingThreshold = 0;
  world->addSoftBody(solid);

  const btScalar mu = job.young / (2 * (1 + job.poisson)), lambda = 2 * mu * job.poisson / (1 - 2 * job.poisson);
  world->addForce(solid, new btDeformableLinearElasticityForce(mu, lambda, 0, 0));
  world->addForce(solid, new btDeformableGravityForce(vectorOf(job.gravity)));
  run(job, *world, *solid, keptSpeed);
}

}  // namespace

int main() {
  const Job job = readJob();
  const btScalar keptSpeed = std::exp(-job.drag * job.frameTime / job.substeps);
  (job.tetrahedra.empty() ? runCloth : runSolid)(job, new btSoftBodyRigidBodyCollisionConfiguration, keptSpeed);
}
