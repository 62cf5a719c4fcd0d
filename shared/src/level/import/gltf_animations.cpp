#include "level/import/gltf_animations.hpp"

#include "files/words.hpp"

#include <algorithm>
#include <charconv>

namespace surefoot::detail::gltf {
namespace {

struct Target {
    std::size_t node = SIZE_MAX;
    std::string path;
};

Target target_of(const Json& channel) {
    const Json& target = member(channel, "target");
    Target found{whole_in(target, "node", SIZE_MAX), text_in(target, "path")};
    const std::string pointer = text_in(extension(target, "KHR_animation_pointer"), "pointer");
    constexpr std::string_view of_a_node = "/nodes/";
    if (pointer.starts_with(of_a_node)) {
        std::string_view rest = std::string_view(pointer).substr(of_a_node.size());
        const std::string_view digits = take_until(rest, '/');
        std::from_chars(digits.data(), digits.data() + digits.size(), found.node);
        found.path = rest;
    }
    return found;
}

Curve read_curve(const Json& sampler, std::size_t width, Accessors& accessors) {
    const std::string kind = text_in(sampler, "interpolation");
    Curve curve{kind == "CUBICSPLINE" ? Interpolation::cubic
                : kind == "STEP"      ? Interpolation::step
                                      : Interpolation::linear,
                accessors.floats(whole_in(sampler, "input"), 1),
                {}};
    float latest = 0;
    for (const float seconds : curve.times) {
        if (!std::isfinite(seconds) || seconds < latest) {
            throw BadInput("an animation's times are not finite, from 0 and in order");
        }
        latest = seconds;
    }
    const std::vector<float> numbers = accessors.floats(whole_in(sampler, "output"), width);
    if (numbers.size() !=
        curve.times.size() * width * (curve.interpolation == Interpolation::cubic ? 3 : 1)) {
        throw BadInput("an animation's times and values differ in number");
    }
    curve.values.resize(numbers.size() / width);
    for (std::size_t i = 0; i < curve.values.size(); ++i) {
        std::copy_n(&numbers[i * width], width, curve.values[i].begin());
    }
    return curve;
}

bool changes(const Curve& curve) {
    const bool cubic = curve.interpolation == Interpolation::cubic;
    for (std::size_t i = 0; i < curve.values.size(); ++i) {
        const bool is_tangent = cubic && i % 3 != 1;
        if (curve.values[i] !=
            (is_tangent ? std::array<float, 4>{} : curve.values[cubic ? 1 : 0])) {
            return true;
        }
    }
    return false;
}

NodeMotion at_rest(const Json& node) {
    if (node.contains("matrix")) {
        throw BadInput("an animated node is placed by a matrix, which glTF forbids");
    }
    const auto [at, turn, scale] = parts_of(node);
    return {0,
            {Interpolation::linear, {0}, {{at.x, at.y, at.z, 0}}},
            {Interpolation::linear, {0}, {{turn.x, turn.y, turn.z, turn.w}}},
            scale};
}

void read_part(const Json& node, const char* name, std::initializer_list<float*> numbers) {
    const Json& given = member(node, name);
    if (given.is_null()) {
        return;
    }
    if (!given.is_array() || given.size() != numbers.size()) {
        throw BadInput(std::string("a node's ") + name + " has the wrong number of parts");
    }
    auto next = given.begin();
    for (float* number : numbers) {
        *number = (next++)->get<float>();
    }
}

} // namespace

NodeParts parts_of(const Json& node) {
    NodeParts parts;
    auto& [at, turn, scale] = parts;
    read_part(node, "translation", {&at.x, &at.y, &at.z});
    read_part(node, "rotation", {&turn.x, &turn.y, &turn.z, &turn.w});
    read_part(node, "scale", {&scale.x, &scale.y, &scale.z});
    return parts;
}

void read_motions(const Json& document, Accessors& accessors,
                  const std::map<std::size_t, SceneNode*>& nodes) {
    for (const Json& clip : member(document, "animations")) {
        std::map<std::size_t, NodeMotion> motions;
        float seconds = 0;
        for (const Json& channel : member(clip, "channels")) {
            const auto [node, path] = target_of(channel);
            const bool turns = path == "rotation";
            if (!nodes.contains(node) || (!turns && path != "translation")) {
                continue;
            }
            NodeMotion& motion =
                motions.try_emplace(node, at_rest(element(document, "nodes", node))).first->second;
            Curve& curve = turns ? motion.rotation : motion.position;
            curve = read_curve(element(clip, "samplers", whole_in(channel, "sampler")),
                               turns ? 4 : 3, accessors);
            seconds = std::max(seconds, curve.times.back());
        }
        for (auto& [node, motion] : motions) {
            if (!nodes.at(node)->motion && (changes(motion.position) || changes(motion.rotation))) {
                motion.seconds = seconds;
                nodes.at(node)->motion = std::move(motion);
            }
        }
    }
}

} // namespace surefoot::detail::gltf
