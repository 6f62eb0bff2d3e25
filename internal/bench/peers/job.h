// What the benchmark asks of a peer, and the loop that serves it.
//
// Standard input holds the job as numbers in text, in the order of readJob, and
// then counts of frames. For each count the peer steps that many frames and
// answers in binary: the wall and CPU seconds as doubles, then each frame's
// positions as floats.
#pragma once

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <vector>

using Point = std::array<float, 3>;

struct Job {
  int threads, substeps;
  float tuning;  // Jolt: the edges' compliance in m/N. Bullet's cloth: iterations in a substep
  bool sortEdges;
  float frameTime, drag, friction, thickness, young, poisson;
  Point gravity;
  std::vector<Point> positions;
  std::vector<std::array<float, 1>> inverseMasses;  // 0 for a pin
  std::vector<std::array<int, 2>> edges;
  std::vector<std::array<int, 3>> triangles;
  std::vector<std::array<int, 4>> tetrahedra;
  std::vector<std::array<float, 4>> spheres;  // centre and radius
  std::vector<std::array<float, 1>> floors;   // height
};

template <class Row>
void readList(std::vector<Row> &list) {
  size_t count = 0;
  std::cin >> count;
  list.resize(count);
  for (Row &row : list)
    for (auto &value : row) std::cin >> value;
}

inline Job readJob() {
  Job job{};
  std::ios::sync_with_stdio(false);
  std::cin >> job.threads >> job.substeps >> job.tuning >> job.sortEdges >> job.frameTime >> job.drag >>
      job.friction >> job.thickness >> job.young >> job.poisson >> job.gravity[0] >> job.gravity[1] >> job.gravity[2];
  readList(job.positions);
  readList(job.inverseMasses);
  readList(job.edges);
  readList(job.triangles);
  readList(job.tetrahedra);
  readList(job.spheres);
  readList(job.floors);
  if (!std::cin) {
    std::cerr << "this program is run by internal/bench, and could not read its job\n";
    std::exit(2);
  }
  return job;
}

template <class Step, class PositionOf>
void serve(const Job &job, Step step, PositionOf positionOf) {
  using Clock = std::chrono::steady_clock;
  std::vector<Point> positions;
  for (int frames; std::cin >> frames;) {
    double seconds[2] = {0, 0};
    positions.clear();
    for (int frame = 0; frame < frames; frame++) {
      const std::clock_t cpu = std::clock();
      const Clock::time_point wall = Clock::now();
      step();
      seconds[0] += std::chrono::duration<double>(Clock::now() - wall).count();
      seconds[1] += double(std::clock() - cpu) / CLOCKS_PER_SEC;
      for (size_t i = 0; i < job.positions.size(); i++) positions.push_back(positionOf(i));
    }
    std::fwrite(seconds, sizeof seconds, 1, stdout);
    std::fwrite(positions.data(), sizeof(Point), positions.size(), stdout);
    std::fflush(stdout);
  }
}
