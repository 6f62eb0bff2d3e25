// The C face of Bullet. No function keeps a pointer that it is given.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct World World;
typedef struct Rigid Rigid;
typedef struct Soft Soft;

typedef struct { double x, y, z; } Vec;
typedef struct { float x, y, z; } Point;
typedef struct { Point from, to, color; } Line;
typedef struct { double w; Vec v; } Quat;
typedef struct { Vec center; Quat rotation; Vec velocity, spin; } Motion;

World *worldNew(void);
void worldFree(World *);
void worldConfigure(World *, Vec gravity, double airDensity);
void worldStep(World *, double seconds);
int worldEndFrame(World *);  // returns the number of contacts
const Line *worldDraw(World *, bool shapes, bool contacts, int *count);

enum ShapeKind { PlaneShape, RoundShape, BoxShape, HullShape, MeshShape };

typedef struct {
  enum ShapeKind kind;
  double radius, height, innerRadius;
  Vec size;
  bool closed;
  Vec center;  // of mass, in the shape's space
  double mass, inertia[9], friction, restitution;
} RigidSpec;

Rigid *rigidNew(World *, const RigidSpec *, const Point *points, int pointCount, const int32_t *triangles, int triangleCount);
void rigidFree(Rigid *);
void rigidPlace(Rigid *, Motion);
void rigidSweep(Rigid *, Motion);
void rigidLoad(Rigid *, Vec force, Vec torque, double drag);
Motion rigidMotion(const Rigid *);

typedef struct { int32_t a, b; double length, stiffness; } Link;

typedef struct {
  double margin, friction, pressure;
  double drag, step;  // 1/s and s
  int iterations;
  bool catchesAir;
  Vec wind;
} SoftSpec;

Soft *softNew(World *, const Vec *positions, int count, const int32_t *triangles, int triangleCount, const Link *links, int linkCount);
void softFree(Soft *);
void softTune(Soft *, const SoftSpec *, const double *inverseMasses, const Link *links);
void softWrite(Soft *, const Vec *positions, const Vec *velocities);
void softRead(const Soft *, Vec *positions, Vec *velocities);
void softSteer(Soft *, const int32_t *nodes, const Vec *targets, int count, double seconds);
void softKick(Soft *, const Vec *accelerations, double seconds);

#ifdef __cplusplus
}
#endif
