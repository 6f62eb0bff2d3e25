// Reads an OBJ file with tinyobjloader, and prints its vertices and triangles.
#include <tiny_obj_loader.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  tinyobj::ObjReader reader;
  tinyobj::ObjReaderConfig config;
  config.vertex_color = false;
  if (argc != 2 || !reader.ParseFromFile(argv[1], config)) {
    std::fprintf(stderr, "usage: tinyobj FILE.obj\n%s", reader.Error().c_str());
    return 1;
  }
  size_t triangles = 0;
  for (const auto& shape : reader.GetShapes()) triangles += shape.mesh.indices.size() / 3;
  std::printf("%zu %zu\n", reader.GetAttrib().vertices.size() / 3, triangles);
  std::fflush(stdout);
  std::_Exit(0);  // Drape is not charged for freeing its mesh either
}
