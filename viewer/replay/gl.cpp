#include "viewer/replay/gl.hpp"

#include <array>

#include "common/refusal.hpp"
#include "render/paint.hpp"

namespace understudy::viewer::gl {

Program::Program(const char* vertex, const char* fragment) {
  for (const auto& [kind, source] :
       {std::pair{GL_VERTEX_SHADER, vertex}, std::pair{GL_FRAGMENT_SHADER, fragment}}) {
    const GLuint shader = glCreateShader(kind);
    const std::array parts{shader_version, "\nprecision highp float;\n", source};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(name_, shader);
    glDeleteShader(shader);
  }
  for (GLuint index = 0; const char* input : {"position", "normal", "uv", "bone"})
    glBindAttribLocation(name_, index++, input);
  glLinkProgram(name_);
  GLint linked = GL_FALSE;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE)
    throw Refusal("this display's OpenGL cannot draw in 3D; 'understudy render FILE -o X.html' needs none");
}

Shape::Shape(const Mesh& mesh) : corners_(static_cast<GLsizei>(mesh.triangles.size())) {
  using Vertex = Mesh::Vertex;
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBufferData(GL_ARRAY_BUFFER, mesh.vertices.size() * sizeof(Vertex), mesh.vertices.data(), GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles_);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, corners_ * sizeof(GLuint), mesh.triangles.data(), GL_STATIC_DRAW);
  GLuint index = 0;
  const auto input = [&](GLint size, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    glVertexAttribPointer(index++, size, type, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offset));
  };
  input(3, GL_FLOAT, offsetof(Vertex, position));
  input(3, GL_FLOAT, offsetof(Vertex, normal));
  input(2, GL_FLOAT, offsetof(Vertex, uv));
  input(1, GL_UNSIGNED_INT, offsetof(Vertex, bone));
  glBindVertexArray(0);
}

void Shape::draw() const {
  glBindVertexArray(layout_);
  glDrawElements(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr);
  glBindVertexArray(0);
}

Paint::Paint(const Texture& texture) {
  use();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.size.x, texture.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               pixels_of(texture.scene, texture.size).data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (const GLenum way : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, way, GL_CLAMP_TO_EDGE);
  // The ground is large and is seen at a slant.
  if (texture.size.x > 1024) glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 8);
}

void Target::begin(glm::ivec2 size) {
  if (std::exchange(size_, size) != size) {
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
    glBindTexture(GL_TEXTURE_2D, picture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.x, size.y, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, sampled_);
    const auto attach = [&](GLuint buffer, GLenum format, GLenum place) {
      glBindRenderbuffer(GL_RENDERBUFFER, buffer);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format, size.x, size.y);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
    };
    attach(colour_, GL_RGB8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, sampled_);
  glViewport(0, 0, size.x, size.y);
}

GLuint Target::end() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return picture_;
}

}  // namespace understudy::viewer::gl
