#include "wire/view_layout.hpp"

#include "game/contact.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

void check_size(const Schema& schema, const std::string& what, std::size_t max_bytes) {
    std::size_t bytes = 0;
    for (const Field& field : schema.fields) {
        bytes += byte_width(field.type);
    }
    if (bytes > max_bytes) {
        throw BadInput("the game's " + what + " has " + std::to_string(bytes) +
                       " bytes of fields, and the limit is " + std::to_string(max_bytes));
    }
}

bool is_exact(const Field& field) { return field.blend == Blend::hold && !is_floating(field.type); }

} // namespace

ViewLayout::ViewLayout(const GameInfo& game) {
    check_size(game.input, "input", 128);
    check_size(game.state, "state", 640);
    std::copy_if(game.state.fields.begin(), game.state.fields.end(), std::back_inserter(fields_),
                 [](const Field& field) { return field.visible; });
    const auto held = std::stable_partition(fields_.begin(), fields_.end(), [](const Field& field) {
        return field.blend != Blend::hold;
    });
    const auto teleports = std::find_if(
        held, fields_.end(), [](const Field& field) { return field.name == "teleports"; });
    if (teleports == fields_.end() || fields_[0].name != "position.x") {
        throw BadInput("the game's state must call its base's describe before adding fields");
    }
    if (fields_.size() > max_fields) {
        throw BadInput("the game's state has more than " + std::to_string(max_fields) +
                       " visible fields");
    }
    blended_ = static_cast<std::size_t>(held - fields_.begin());
    teleports_ = static_cast<std::size_t>(teleports - fields_.begin());
    for (Field& field : fields_) {
        const bool is_angle = field.blend == Blend::angle;
        turns_.push_back(is_angle ? nearest_step(360, field.precision) : 0);
        if (is_angle) {
            field.precision = 360.0 / turns_.back();
        }
    }
}

void ViewLayout::quantize(const void* state, PlayerId player, Cell* row) const {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const Field& field = fields_[i];
        row[i] = is_exact(field)
                     ? static_cast<Cell>(read_bits(field, state))
                     : static_cast<Cell>(shortest(
                           nearest_step(read_number(field, state), field.precision), turns_[i]));
    }
    set_player(row, player);
}

void ViewLayout::blend(const Cell* from, const Cell* to, double share, void* state) const {
    if (teleported(from, to)) {
        share = share < 1 ? 0 : 1;
    }
    for (std::size_t i = 0; i < blended_; ++i) {
        const auto change = static_cast<double>(shortest(std::int64_t{to[i]} - from[i], turns_[i]));
        const double steps = from[i] + change * (i < 3 ? share : std::min(share, 1.0));
        write_number(fields_[i], state, steps * fields_[i].precision);
    }
    const Cell* held = share < 1 ? from : to;
    for (std::size_t i = blended_; i < fields_.size(); ++i) {
        if (is_exact(fields_[i])) {
            write_bits(fields_[i], state, static_cast<std::uint32_t>(held[i]));
        } else {
            write_number(fields_[i], state, held[i] * fields_[i].precision);
        }
    }
}

Position drawn_on_platform(const World& world, const Body& body, const Sight& sight) {
    if (static_cast<std::size_t>(body.platform) >= world.level().data().platforms.size()) {
        return body.position;
    }
    const Vec3 local = world.platform_pose(body.platform, sight.others).to_local(body.position);
    return world.platform_pose(body.platform, sight.own).to_world(local);
}

} // namespace surefoot::detail
