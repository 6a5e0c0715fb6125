#include "render/gl.hpp"

#include <fmt/core.h>

#include <array>

#include "scene/error.hpp"

namespace hearth::gl {
namespace {

GLuint generate(PFNGLGENBUFFERSPROC generator) {
  GLuint id = 0;
  generator(1, &id);
  return id;
}

void require(const Object& object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint succeeded = GL_FALSE;
  get(object.id(), status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 4096> log{};
  get_log(object.id(), log.size(), nullptr, log.data());
  throw RunError(fmt::format("OpenGL refused a shader: {}", log.data()));
}

Object compile(GLenum stage, std::string_view source) {
  Object shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.data();
  const auto length = static_cast<GLint>(source.size());
  glShaderSource(shader.id(), 1, &text, &length);
  glCompileShader(shader.id());
  require(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  return shader;
}

}  // namespace

void check(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw RunError(fmt::format("OpenGL ran out of memory while {}", doing));
  if (error != GL_NO_ERROR) throw RunError(fmt::format("OpenGL error {:#06x} while {}", error, doing));
}

Object make_buffer() {
  return {generate(glGenBuffers), [](GLuint id) { glDeleteBuffers(1, &id); }};
}

Object make_texture() {
  return {generate(glGenTextures), [](GLuint id) { glDeleteTextures(1, &id); }};
}

Object make_vertex_array() {
  return {generate(glGenVertexArrays), [](GLuint id) { glDeleteVertexArrays(1, &id); }};
}

Object make_program(std::string_view vertex_source, std::string_view fragment_source) {
  const Object vertex = compile(GL_VERTEX_SHADER, vertex_source);
  const Object fragment = compile(GL_FRAGMENT_SHADER, fragment_source);
  Object program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  glAttachShader(program.id(), vertex.id());
  glAttachShader(program.id(), fragment.id());
  glLinkProgram(program.id());
  require(program, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
  check("building a shader");
  return program;
}

}  // namespace hearth::gl
