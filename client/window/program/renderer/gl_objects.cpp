#include "renderer/gl_objects.hpp"

#include "renderer/shaders.hpp"

#include <surefoot/error.hpp>

#include <numeric>

namespace surefoot::window {
namespace {

void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    const std::array sources{shaders::prelude, source};
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives on while it is attached.
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 400> log{};
        glGetShaderInfoLog(shader, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw Error(std::string("OpenGL refused a shader: ") + log.data());
    }
}

} // namespace

Shader::Shader(const char* vertex, const char* fragment) : id_(glCreateProgram()) {
    attach(id_, GL_VERTEX_SHADER, vertex);
    attach(id_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(id_);
    GLint linked = GL_FALSE;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 400> log{};
        glGetProgramInfoLog(id_, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw Error(std::string("OpenGL could not link the shaders: ") + log.data());
    }
}

void Shader::set(const char* name, float value) const {
    glUniform1f(glGetUniformLocation(id_, name), value);
}

void Shader::set(const char* name, Vec3 value) const {
    glUniform3f(glGetUniformLocation(id_, name), value.x, value.y, value.z);
}

void Shader::set(const char* name, Colour value) const {
    glUniform4f(glGetUniformLocation(id_, name), value.red, value.green, value.blue, value.alpha);
}

void Shader::set_pose(Vec3 origin, const Basis& axes) const {
    set("origin", origin);
    set("axis_x", axes.x);
    set("axis_y", axes.y);
    set("axis_z", axes.z);
}

Mesh::Mesh(std::initializer_list<int> attributes) {
    glGenVertexArrays(1, &array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    const auto stride = static_cast<GLsizei>(
        std::accumulate(attributes.begin(), attributes.end(), 0) * sizeof(float));
    GLuint index = 0;
    std::uintptr_t offset = 0;
    for (const int floats : attributes) {
        glEnableVertexAttribArray(index);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        const void* start = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(index++, floats, GL_FLOAT, GL_FALSE, stride, start);
        offset += floats * sizeof(float);
    }
}

Mesh::~Mesh() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &array_);
}

void Mesh::fill_bytes(std::span<const std::byte> bytes, GLenum usage) const {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), usage);
}

void Mesh::draw(GLint first, GLsizei count) const {
    glBindVertexArray(array_);
    glDrawArrays(GL_TRIANGLES, first, count);
}

} // namespace surefoot::window
