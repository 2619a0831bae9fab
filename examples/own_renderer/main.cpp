// The engine's meshes in plain OpenGL 3.3, near and far, from a camera that turns.
//
//   own_renderer [FRAMES]
#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include <bit>
#include <glm/gtc/matrix_transform.hpp>
#include <iostream>
#include <map>
#include <terrapin/gen/generators.hpp>
#include <terrapin/mesh/triangles.hpp>
#include <terrapin/world/dimensions.hpp>

using namespace terrapin;

namespace {

constexpr const char* vertex_shader = R"(#version 330 core
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 normal;
  layout(location = 2) in vec4 light;
  layout(location = 3) in vec4 colour;
  layout(location = 4) in float openness;
  uniform mat4 to_screen;
  uniform vec3 origin;  // from the eye, so that nothing shakes far from the world's middle
  out vec3 shade;
  void main() {
    gl_Position = to_screen * vec4(origin + position, 1);
    vec3 lit = light.rgb + light.a * (0.72 + 0.28 * dot(normal, vec3(0.5, 0.8, 0.3)));
    shade = mix(vec3(0.7, 0.82, 0.95), colour.rgb * lit * mix(0.4, 1.0, openness),
                exp(-gl_Position.w / 2000));
  })";
constexpr const char* fragment_shader = R"(#version 330 core
  in vec3 shade;
  out vec4 pixel;
  void main() { pixel = vec4(shade, 1); })";

// The world hands each mesh over once, and then names it in draw lists.
class GlMeshes final : public MeshSink {
 public:
  explicit GlMeshes(std::shared_ptr<const BlockTable> blocks) : blocks_(std::move(blocks)) {}

  std::optional<MeshHandle> add(const PackedMesh& packed) override {
    const TriangleMesh mesh = triangulate(*blocks_, packed);
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers_[array].data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[array][0]);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(std::span(mesh.vertices))),
                 mesh.vertices.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[array][1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 4 * std::ssize(mesh.indices), mesh.indices.data(),
                 GL_STATIC_DRAW);
    describe(0, 3, GL_FLOAT, offsetof(Vertex, position));
    describe(1, 3, GL_FLOAT, offsetof(Vertex, normal));
    describe(2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, light));
    describe(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
    describe(4, 1, GL_FLOAT, offsetof(Vertex, openness));
    return array;
  }
  void remove(MeshHandle mesh) override {
    const auto array = static_cast<GLuint>(mesh);
    glDeleteBuffers(2, buffers_.extract(array).mapped().data());
    glDeleteVertexArrays(1, &array);
  }

  static void draw(const DrawItem& item) {
    glBindVertexArray(static_cast<GLuint>(item.mesh));
    for (int group = 0; group < QuadGroups::count; ++group) {
      const std::uint32_t first = item.groups.starts[group];
      const auto quads = static_cast<GLsizei>(item.groups.starts[group + 1] - first);
      if (quads > 0 && (item.facings >> group % face_count & 1) != 0) {
        glDrawElements(GL_TRIANGLES, 6 * quads, GL_UNSIGNED_INT,
                       offset(6 * sizeof(GLuint) * first));
      }
    }
  }

 private:
  static const void* offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }
  static void describe(GLuint location, int count, GLenum type, std::size_t at) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, GL_TRUE, sizeof(Vertex), offset(at));
  }

  std::shared_ptr<const BlockTable> blocks_;
  std::map<GLuint, std::array<GLuint, 2>> buffers_;
};

GLuint use_program() {
  const GLuint program = glCreateProgram();
  for (const auto& [stage, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_shader), {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
  return program;
}

void show(SDL_Window* window, int frames) {
  // The overworld needs these eight, and lets them stand in for all its other roles.
  const std::vector types{make_cube("stone", 0x8A8886), make_cube("soil", 0x86613F),
                          make_cube("grass", 0x6C9A46), make_cube("sand", 0xDCC890),
                          make_cube("snow", 0xF2F5FA),  make_cube("water", 0x3A86B8),
                          make_cube("log", 0x6E5436),   make_cube("leaves", 0x457A34)};
  const auto blocks = std::make_shared<const BlockTable>(must(BlockTable::create(types)));
  BlockRoles roles;
  for (const BlockType& type : types) {
    roles[type.name] = must(blocks->find(type.name));
  }
  World world({.blocks = blocks, .generator = must(make_generator({.seed = 3}, roles))});
  world.set_mesh_sink(std::make_shared<GlMeshes>(blocks));
  const BlockPos ground = must(find_arrival(world, 0, 0, 20000)).value_or(BlockPos());
  Camera camera{.position = corner_of(ground) + glm::dvec3(0, 60, 0), .pitch_degrees = -15};

  const GLuint program = use_program();
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glClearColor(0.7F, 0.82F, 0.95F, 1);
  for (; frames != 0 && !SDL_QuitRequested(); frames -= frames > 0 ? 1 : 0) {
    camera.yaw_degrees = static_cast<double>(SDL_GetTicks64()) / 200;
    world.set_viewer(
        {.camera = camera, .view_metres = 4000, .full_detail_metres = 128, .far_cell_pixels = 20});
    must(frames == 1 ? world.settle() : world.update());  // a counted run ends on a whole view

    const glm::mat4 to_screen = glm::perspective(glm::radians(70.0F), 16.0F / 9, 1.0F, 8000.0F) *
                                glm::lookAt(glm::vec3(0), camera.forward(), camera.up());
    glUniformMatrix4fv(glGetUniformLocation(program, "to_screen"), 1, GL_FALSE, &to_screen[0][0]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const DrawItem& item : world.draw_list().items) {
      const glm::vec3 origin(corner_of(item.origin) - camera.position);
      glUniform3fv(glGetUniformLocation(program, "origin"), 1, &origin.x);
      GlMeshes::draw(item);
    }
    SDL_GL_SwapWindow(window);
  }
  std::cout << "drew " << world.draw_list().items.size() << " meshes; OpenGL's error is "
            << glGetError() << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_Window* window = SDL_CreateWindow("Own renderer", SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, 960, 540, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
    throw std::runtime_error(SDL_GetError());
  }
  show(window, argc > 1 ? std::stoi(argv[1]) : -1);
  SDL_Quit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
