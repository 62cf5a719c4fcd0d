#include "model/figures.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr float name_tag_range = 45;
constexpr std::size_t max_name_tags = 24;

/// An integer of that name is in some unit of the game's own, and is no use as degrees.
const FieldInfo* degrees_field(const ValueInfo& state, std::string_view name) {
    const FieldInfo* field = state.find(name);
    const bool real =
        field != nullptr && (field->type == ScalarType::f32 || field->type == ScalarType::f64);
    return real ? field : nullptr;
}

const FieldInfo* yaw_field(const ValueInfo& state) {
    if (const FieldInfo* named = degrees_field(state, "yaw")) {
        return named;
    }
    const auto angle =
        std::find_if(state.fields.begin(), state.fields.end(),
                     [](const FieldInfo& field) { return field.blend == Blend::angle; });
    return angle == state.fields.end() ? nullptr : &*angle;
}

/// One that the camera is almost inside fades away.
void add_capsule(const Figure& figure, Finish finish, DrawList& list) {
    const auto [radius, height] = figure.shape;
    const Vec3 feet = figure.feet - list.view.eye;
    const Vec3 nearest = feet + upward * std::min(std::max(-feet.y, 0.0F), height);
    const float presence = std::min(length(nearest) / radius - 1.1F, 1.0F);
    if (presence > 0) {
        const Basis axes = Basis{}
                               .turned(rotation_about({0, 0, -1}, figure.roll))
                               .turned(rotation_about({-1, 0, 0}, figure.tilt))
                               .turned(rotation_about(upward, figure.yaw));
        list.solids.push_back({false, figure.feet + upward * (height / 2), axes,
                               Vec3{1, 1, 1} * radius, std::max(height - 2 * radius, 0.0F),
                               figure.colour.faded(presence), finish, sin_cos(figure.pitch).sin});
    }
}

void add_ground_marks(const Figure& figure, bool with_arrow, DrawList& list) {
    constexpr float max_drop = 25;
    const float radius = figure.shape.radius;
    const auto ground =
        list.world->raycast({figure.feet + upward * radius, -upward, max_drop}, list.time);
    if (!ground) {
        return;
    }
    const float drop = ground->distance / max_drop;
    list.add_disc(SpriteShape::blob, ground->point, ground->normal, radius * (1.7F - drop),
                  palette::ink.faded(0.55F * (1 - drop) * figure.colour.alpha));
    if (with_arrow) {
        const Vec3 across = normalized(cross(direction(figure.yaw), ground->normal));
        const Vec3 ahead = cross(ground->normal, across);
        list.add_decal({SpriteShape::arrow, ground->point + ahead * (radius * 2),
                        across * (radius * 0.8F), ahead * (radius * 0.8F), figure.colour},
                       ground->normal);
    }
}

bool is_in_sight(const Figure& figure, const DrawList& list) {
    const Vec3 sight = figure.feet + upward * (figure.shape.height * 0.9F) - list.view.eye;
    return !list.world->raycast({list.view.eye, normalized(sight), length(sight)}, list.time);
}

} // namespace

FigureReader::FigureReader(const GameInfo& game)
    : game_(game), yaw_(yaw_field(game.state)), pitch_(degrees_field(game.state, "pitch")) {}

Look FigureReader::facing(const void* state) const {
    const auto read = [state](const FieldInfo* field) {
        return field == nullptr ? 0 : static_cast<float>(field->read(state));
    };
    return {read(yaw_), read(pitch_)};
}

CameraRig FigureReader::rig(PresenterCore& presenter, const void* state,
                            const void* profile) const {
    CameraRig made{.spawn_yaw = facing(state).yaw};
    presenter.raw_rig(state, profile, made);
    return made;
}

RawPlayer FigureReader::player(PlayerId id, std::string_view name, const void* state,
                               Capsule shape) const {
    const auto* bytes = static_cast<const std::byte*>(state);
    const Look look = facing(state);
    return {id,
            false,
            {bytes, bytes + game_.state.defaults.size()},
            {.feet = game_.body(state).position,
             .shape = shape,
             .yaw = look.yaw,
             .pitch = look.pitch,
             .colour = colour_of(id),
             .name = std::string(name)}};
}

void draw_figure(const Figure& figure, bool own, DrawList& list) {
    if (figure.hidden) {
        return;
    }
    const bool from_inside = own && list.view.mode == CameraMode::first_person;
    if (!figure.custom && !from_inside) {
        add_capsule(figure, Finish::face, list);
    }
    add_ground_marks(figure, own ? !from_inside : list.view.mode == CameraMode::top_down, list);
}

void draw_ghost(Figure figure, DrawList& list) {
    // A little larger, so that it does not flicker through a body at the same place.
    figure.shape = {figure.shape.radius * 1.05F, figure.shape.height * 1.02F};
    figure.colour = palette::cyan;
    add_capsule(figure, Finish::ghost, list);
}

void draw_name_tags(std::span<const RawPlayer> players, DrawList& list) {
    struct Tag {
        float distance;
        Position at;
        const Figure* figure;
    };
    Canvas canvas(list);
    std::vector<Tag> tags;
    for (const RawPlayer& player : players) {
        const Figure& figure = player.figure;
        const Position top = figure.feet + upward * (figure.shape.height * 1.08F);
        const float distance = length(top - list.view.eye);
        if (!player.own && !figure.hidden && !figure.name.empty() && distance < name_tag_range &&
            canvas.project(top) && is_in_sight(figure, list)) {
            tags.push_back({distance, top, &figure});
        }
    }
    std::sort(tags.begin(), tags.end(),
              [](const Tag& a, const Tag& b) { return a.distance < b.distance; });
    tags.resize(std::min(tags.size(), max_name_tags));
    for (auto tag = tags.rbegin(); tag != tags.rend(); ++tag) {
        const float opacity = std::min(1.0F, (name_tag_range - tag->distance) / 8);
        canvas.label(tag->at, tag->figure->name, palette::white.faded(opacity));
    }
}

} // namespace surefoot::window
