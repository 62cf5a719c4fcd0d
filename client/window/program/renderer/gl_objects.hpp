#pragma once

#include "model/draw_list.hpp"

#include <epoxy/gl.h>

#include <span>

namespace surefoot::window {

struct Corner {
    float x = 0;
    float y = 0;
};

/// A square from -1 to 1, as two counter-clockwise triangles.
inline constexpr std::array<Corner, 6> quad_corners{
    {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}};

/// A linked pair of shaders. Setting a uniform needs `use` first.
class Shader {
public:
    /// Both sources follow the shared prelude. Throws `Error` with the driver's log.
    Shader(const char* vertex, const char* fragment);
    ~Shader() { glDeleteProgram(id_); }
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;

    void use() const { glUseProgram(id_); }
    void set(const char* name, float value) const;
    void set(const char* name, Vec3 value) const;
    void set(const char* name, Colour value) const;
    /// `origin` is from the eye.
    void set_pose(Vec3 origin, const Basis& axes) const;

private:
    GLuint id_;
};

/// Triangles whose vertices are nothing but floats.
class Mesh {
public:
    /// How many floats each attribute has.
    explicit Mesh(std::initializer_list<int> attributes);
    ~Mesh();
    Mesh(const Mesh&) = delete;
    Mesh& operator=(const Mesh&) = delete;

    template <class Vertex> void fill(const std::vector<Vertex>& vertices, GLenum usage) {
        fill_bytes(std::as_bytes(std::span(vertices)), usage);
        count_ = static_cast<GLsizei>(vertices.size());
    }
    void draw() const { draw(0, count_); }
    void draw(GLint first, GLsizei count) const;

private:
    void fill_bytes(std::span<const std::byte> bytes, GLenum usage) const;

    GLuint array_ = 0;
    GLuint buffer_ = 0;
    GLsizei count_ = 0;
};

} // namespace surefoot::window
