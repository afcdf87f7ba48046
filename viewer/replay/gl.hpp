#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "render/solid/model.hpp"

// OpenGL's objects, each freed with its owner.
namespace understudy::viewer::gl {

#ifdef __EMSCRIPTEN__
constexpr const char* shader_version = "#version 300 es";
#else
constexpr const char* shader_version = "#version 130";
#endif

class Object {
 public:
  Object(void (*make)(GLsizei, GLuint*), void (*free)(GLsizei, const GLuint*)) : free_(free) {
    make(1, &name_);
  }
  ~Object() { free_(1, &name_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
  void (*free_)(GLsizei, const GLuint*);
};

class Program {
 public:
  /// The shaders name no version. The vertex shader's inputs are named as Mesh::Vertex's members.
  Program(const char* vertex, const char* fragment);
  ~Program() { glDeleteProgram(name_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  void use() const { glUseProgram(name_); }
  GLint operator[](const char* uniform) const { return glGetUniformLocation(name_, uniform); }

 private:
  GLuint name_ = glCreateProgram();
};

class Shape {
 public:
  explicit Shape(const Mesh& mesh);
  void draw() const;

 private:
  Object layout_{glGenVertexArrays, glDeleteVertexArrays};
  Object vertices_{glGenBuffers, glDeleteBuffers};
  Object triangles_{glGenBuffers, glDeleteBuffers};
  GLsizei corners_;
};

/// WebGL takes no BGRA, so a shader finds blue in the first channel and red in the third.
class Paint {
 public:
  explicit Paint(const Texture& texture);
  void use() const { glBindTexture(GL_TEXTURE_2D, texture_); }

 private:
  Object texture_{glGenTextures, glDeleteTextures};
};

/// Somewhere to draw with smooth edges, depth and a stencil.
class Target {
 public:
  void begin(glm::ivec2 size);
  /// Returns the texture that holds the picture.
  GLuint end() const;

 private:
  Object sampled_{glGenFramebuffers, glDeleteFramebuffers};
  Object resolved_{glGenFramebuffers, glDeleteFramebuffers};
  Object colour_{glGenRenderbuffers, glDeleteRenderbuffers};
  Object depth_{glGenRenderbuffers, glDeleteRenderbuffers};
  Object picture_{glGenTextures, glDeleteTextures};
  glm::ivec2 size_{};
};

}  // namespace understudy::viewer::gl
