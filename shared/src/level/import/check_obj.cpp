#include "files/text_file.hpp"
#include "level/import/checked_file.hpp"
#include "level/import/names.hpp"
#include "level/import/triangulate.hpp"

#include <surefoot/error.hpp>
#include <surefoot/level.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_face_corners = 1024;
constexpr std::int64_t max_vertices = 3 * max_level_triangles;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

/// Empty at the end of the line, and at a comment.
std::string_view take_word(std::string_view& line) {
    const auto* start = std::find_if_not(line.begin(), line.end(), is_blank);
    const auto* end =
        std::find_if(start, line.end(), [](char c) { return is_blank(c) || c == '#'; });
    line = {end, line.end()};
    return {start, end};
}

template <class Number>
void append_line(std::string& text, char keyword, std::initializer_list<Number> numbers) {
    text += keyword;
    for (const Number number : numbers) {
        std::array<char, 32> digits{' '};
        const auto end = std::to_chars(digits.data() + 1, digits.data() + digits.size(), number);
        text.append(digits.data(), end.ptr);
    }
    text += '\n';
}

/// Rewrites an OBJ file as plain `v`, `g`, `f` and `p` lines, in which every face is a triangle.
class ObjChecker {
public:
    explicit ObjChecker(std::string path) : path_(std::move(path)) {}

    CheckedFile check() {
        const std::string text = read_text_file(path_, max_level_file_bytes);
        for (std::string_view rest = text; !rest.empty();) {
            read_statement(take_line(rest));
        }
        end_object();
        if (highest_index_ > vertex_count()) {
            line_ = highest_index_line_;
            throw error("a face has the index " + std::to_string(highest_index_) +
                        ", but the file has " + std::to_string(vertex_count()) + " vertices");
        }
        file_.main_part = "level.obj";
        file_.parts[file_.main_part] = plain_text();
        return std::move(file_);
    }

private:
    /// A run of `corners_`. One corner makes a point.
    struct Face {
        std::size_t first_corner = 0;
        std::size_t corner_count = 0;
    };

    /// A vertex or a face goes on past a line that ends in a backslash.
    std::string_view take_line(std::string_view& rest) {
        ++line_;
        const std::string_view line = trimmed(take_until(rest, '\n'));
        if (!line.ends_with('\\') || !(line.starts_with('f') || line.starts_with('v'))) {
            return line;
        }
        for (joined_ = line; joined_.ends_with('\\'); ++line_) {
            joined_.back() = ' ';
            joined_ += trimmed(take_until(rest, '\n'));
        }
        return joined_;
    }

    void read_statement(std::string_view line) {
        const std::string keyword = lower_case(take_word(line));
        if (keyword == "v") {
            read_vertex(line);
        } else if (keyword == "f") {
            read_face(line);
        } else if (keyword == "o") {
            end_object();
            object_ = trimmed(line);
            group_.clear();
        } else if (keyword == "g") {
            end_object();
            group_ = trimmed(line);
        } else if (keyword == "usemtl" && names_no_wall_jump(line) != no_wall_jump_) {
            no_wall_jump_ = !no_wall_jump_;
            in_node_ = false;
        }
    }

    void read_vertex(std::string_view line) {
        if (vertex_count() == max_vertices) {
            throw past_limit(max_vertices, "vertices");
        }
        Vec3& vertex = vertices_.emplace_back();
        for (float* coordinate : {&vertex.x, &vertex.y, &vertex.z}) {
            const std::string_view word = take_word(line);
            std::string with_point(word);
            std::replace(with_point.begin(), with_point.end(), ',', '.');
            const std::optional<double> number = parse_number(with_point);
            if (!number || std::abs(*number) > std::numeric_limits<float>::max()) {
                throw error(word.empty() ? "a vertex is cut short: it needs x, y and z"
                                         : "a vertex has " + in_quotes(word) +
                                               ", which is not a finite number");
            }
            *coordinate = static_cast<float>(*number) + 0.0F; // -0 becomes 0
        }
        has_loose_vertex_ = true;
    }

    void read_face(std::string_view line) {
        enter_node();
        Face face{corners_.size()};
        for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
            corners_.push_back(vertex_index(take_until(word, '/')));
            if (++face.corner_count > max_face_corners) {
                throw past_limit(max_face_corners, "corners in one face");
            }
        }
        if (face.corner_count < 3) {
            throw error("a face is cut short: it needs at least three corners");
        }
        file_.triangles += face.corner_count - 2;
        if (file_.triangles > max_level_triangles) {
            throw past_limit(max_level_triangles, "triangles");
        }
        nodes_.back().push_back(face);
        has_loose_vertex_ = false;
    }

    std::int64_t vertex_index(std::string_view word) {
        std::int64_t index = 0;
        const auto parsed = std::from_chars(word.data(), word.data() + word.size(), index);
        index += index < 0 ? vertex_count() + 1 : 0;
        if (parsed.ptr != word.data() + word.size() || index < 1) {
            throw error("a face has the index " + in_quotes(word) + ", which is no vertex");
        }
        if (index > highest_index_) {
            highest_index_ = index;
            highest_index_line_ = line_;
        }
        return index;
    }

    /// OBJ has no tree, so a node's name is its object's and its group's, and what its material
    /// says.
    [[nodiscard]] std::string node_name() const {
        const bool group_first = object_.empty() || names_spawn(group_);
        return (group_first ? group_ + ' ' + object_ : object_ + ' ' + group_) +
               (no_wall_jump_ ? " nowalljump" : "");
    }

    void enter_node() {
        if (in_node_) {
            return;
        }
        if (file_.node_names.size() == max_level_nodes) {
            throw past_limit(max_level_nodes, "objects and groups");
        }
        nodes_.emplace_back();
        file_.node_names.push_back(node_name());
        in_node_ = true;
    }

    /// A spawn marker may be a lone vertex, which an import would drop.
    void end_object() {
        if (has_loose_vertex_ && !in_node_ && names_spawn(node_name())) {
            enter_node();
            nodes_.back().push_back({corners_.size(), 1});
            corners_.push_back(vertex_count());
        }
        in_node_ = false;
        has_loose_vertex_ = false;
    }

    [[nodiscard]] std::int64_t vertex_count() const { return std::ssize(vertices_); }

    [[nodiscard]] std::string plain_text() const {
        std::string text;
        for (const Vec3 vertex : vertices_) {
            append_line(text, 'v', {vertex.x, vertex.y, vertex.z});
        }
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            append_line(text, 'g', {node});
            for (const Face face : nodes_[node]) {
                append_face(text,
                            std::span(corners_).subspan(face.first_corner, face.corner_count));
            }
        }
        return text;
    }

    void append_face(std::string& text, std::span<const std::int64_t> corners) const {
        if (corners.size() == 1) {
            append_line(text, 'p', {corners[0]});
            return;
        }
        std::vector<Vec3> outline;
        outline.reserve(corners.size());
        for (const std::int64_t corner : corners) {
            outline.push_back(vertices_[corner - 1]);
        }
        for (const auto& [a, b, c] : triangulate(outline)) {
            append_line(text, 'f', {corners[a], corners[b], corners[c]});
        }
    }

    [[nodiscard]] BadInput error(const std::string& why) const {
        return BadInput{path_ + ':' + std::to_string(line_) + ": " + why};
    }

    [[nodiscard]] BadInput past_limit(std::size_t limit, const std::string& things) const {
        return error("there are more than the limit of " + std::to_string(limit) + ' ' + things);
    }

    std::string path_;
    std::size_t line_ = 0;
    std::string joined_;
    std::string object_;
    std::string group_;
    bool no_wall_jump_ = false;
    bool in_node_ = false;
    bool has_loose_vertex_ = false;
    std::int64_t highest_index_ = 0;
    std::size_t highest_index_line_ = 0;
    std::vector<Vec3> vertices_;
    /// Vertices' numbers, which count from 1.
    std::vector<std::int64_t> corners_;
    std::vector<std::vector<Face>> nodes_;
    CheckedFile file_;
};

} // namespace

CheckedFile check_obj(const std::string& path) { return ObjChecker(path).check(); }

} // namespace surefoot::detail
