#include "drawing.hpp"

#include <cmath>

namespace flags {
namespace {

constexpr Colour steel{0.2F, 0.23F, 0.29F};
constexpr Colour wood{0.85F, 0.62F, 0.32F};
constexpr Colour dark_wood{0.5F, 0.32F, 0.15F};

/// An angle that goes round so many times a second.
float phase(const FrameInfo& frame, double turns_a_second) {
    return static_cast<float>(
        std::fmod(frame.time.ticks / frame.world->tick_rate() * turns_a_second, 1) * 360);
}

void draw_gun(Position grip, Vec3 aim, float size, Colour colour, Canvas& canvas) {
    canvas.capsule(grip - aim * (0.3F * size), grip + aim * (0.3F * size), 0.1F * size, steel);
    canvas.capsule(grip + aim * (0.2F * size), grip + aim * (0.3F * size), 0.11F * size, colour);
    canvas.capsule(grip, grip + aim * (0.7F * size), 0.045F * size, palette::muted);
}

/// The head is where its hit box is.
void draw_soldier(const Figure& figure, Canvas& canvas) {
    const Pose body{figure.feet, rotation_about(up, figure.yaw)};
    const float height = figure.shape.height;
    const Position neck = body.to_world({0, height - 0.8F, 0});
    const Position hips = body.to_world({0, height * 0.42F, 0});
    // The legs swing with the ground that it covers.
    const auto along = static_cast<float>(figure.feet.x * 0.6 + figure.feet.z);
    const float swing = sin_cos(along * 110).sin * 0.3F;
    for (const float side : {-1.0F, 1.0F}) {
        canvas.capsule(hips + body.rotation({side * 0.16F, -0.1F, 0}),
                       body.to_world({side * 0.18F, 0.14F, side * swing}), 0.14F, steel);
    }
    canvas.capsule(hips, neck, 0.33F, figure.colour);
    canvas.box({neck + body.rotation({0, 0, 0.34F}), body.rotation}, {0.42F, 0.46F, 0.2F}, steel);
    const Vec3 aim = direction(figure.yaw, figure.pitch);
    const Position head = body.to_world({0, height - 0.25F, 0});
    const Vec3 across = body.rotation({0.09F, 0, 0});
    canvas.sphere(head, 0.26F, palette::white);
    canvas.capsule(head + aim * 0.16F - across, head + aim * 0.16F + across, 0.12F, figure.colour);
    draw_gun(neck + body.rotation({0.38F, 0.1F, -0.2F}), aim, 1, figure.colour, canvas);
}

void draw_soldiers(const Frame<Flags>& frame, Canvas& canvas) {
    const DrawnPlayer<Soldier>* own =
        frame.client != nullptr && !frame.spectating ? frame.own() : nullptr;
    for (const DrawnPlayer<Soldier>& player : frame.players) {
        const Soldier& soldier = player.state;
        Figure& figure = player.figure;
        figure.colour = colour_of(soldier.team);
        figure.custom = true;
        figure.hidden = !soldier.alive;
        if (own != nullptr && own->state.team != soldier.team) {
            figure.name.clear();
        } else if (own != nullptr && soldier.health < full_health) {
            figure.name += "  " + std::to_string(soldier.health);
        }
        if (soldier.alive && player.own && frame.camera == CameraMode::first_person) {
            const Vec3 aim = direction(frame.look.yaw, frame.look.pitch);
            const Vec3 right = direction(frame.look.yaw - 90);
            const float recoil = static_cast<float>(soldier.wait) * frame.profile.dt * 0.1F;
            const Vec3 grip = aim * (0.55F - recoil) + right * 0.27F + cross(aim, right) * 0.25F;
            draw_gun(frame.camera_position + grip, aim, 0.35F, figure.colour, canvas);
        } else if (soldier.alive) {
            draw_soldier(figure, canvas);
        }
    }
}

void draw_flag(const Frame<Flags>& frame, const Flag& flag, Canvas& canvas) {
    constexpr int strips = 10;
    constexpr float strip_width = 0.18F;
    const Colour colour = colour_of(flag.team);
    canvas.ring(flag.home + up * 0.03F, up, 1.4F, colour);
    const DrawnPlayer<Soldier>* own = frame.own();
    if (own != nullptr && own->id == flag.carrier && frame.camera == CameraMode::first_person) {
        return;
    }
    const Position top = flag.position + up * (flag.carrier == PlayerId::none ? 2.8F : 3.4F);
    canvas.capsule(top - up * 2.75F, top, 0.04F, palette::white);
    canvas.sphere(top, 0.1F, palette::amber);
    Position edge = top - up * 0.6F;
    for (int strip = 0; strip < strips; ++strip) {
        const float wave = sin_cos(static_cast<float>(strip) * 40 - phase(frame, 1.3)).sin;
        const Rotation turn = rotation_about(up, 25 + wave * 30);
        const Vec3 along = turn({strip_width, 0, 0});
        canvas.box({edge + along / 2, turn}, {strip_width * 1.1F, 1.1F, 0.03F},
                   strip == 2 ? palette::white : colour);
        edge += along;
    }
    if (flag.returns_in > 0) {
        canvas.label(top + up * 0.2F, "returns in " + std::to_string(flag.returns_in));
    } else if (own != nullptr && length(top - frame.camera_position) > 15) {
        canvas.label(top + up * 0.2F, std::string(name_of(flag.team)) + " flag");
    }
}

void draw_pack(const Frame<Flags>& frame, const Pack& pack, Canvas& canvas) {
    const Colour colour = pack.holds.rockets > 0 ? palette::amber : palette::green;
    canvas.ring(pack.position + up * 0.03F, up, 0.7F, colour.faded(pack.returns_in > 0 ? 0.4F : 1));
    if (pack.returns_in > 0) {
        return;
    }
    const Pose pose{pack.position + up * (0.8F + 0.1F * sin_cos(phase(frame, 0.5)).sin),
                    rotation_about(up, phase(frame, 0.3))};
    if (pack.holds.health > 0) {
        canvas.box(pose, {0.75F, 0.25F, 0.25F}, palette::green);
        canvas.box(pose, {0.25F, 0.75F, 0.24F}, palette::green);
    }
    if (pack.holds.rockets > 0) {
        for (const float side : {-0.2F, 0.2F}) {
            const Position middle = pose.to_world({0, 0, side});
            canvas.capsule(middle - up * 0.25F, middle + up * 0.15F, 0.11F, palette::amber);
            canvas.capsule(middle, middle + up * 0.3F, 0.09F, steel);
        }
    }
}

/// Three slabs of boards show through a dark frame.
void draw_crate(const Crate& crate, Canvas& canvas) {
    const Pose pose{crate.position, crate.rotation};
    const float side = 2 * Crate::half_size.x;
    canvas.box(pose, {side, side, side}, dark_wood);
    const float boards = side * 0.78F;
    const float through = side * 1.02F;
    canvas.box(pose, {through, boards, boards}, wood);
    canvas.box(pose, {boards, through, boards}, wood);
    canvas.box(pose, {boards, boards, through}, wood);
}

} // namespace

void draw_figures(const Frame<Flags>& frame, Canvas& canvas) {
    draw_soldiers(frame, canvas);
    for (const auto [id, flag] : frame.entities<Flag>()) {
        draw_flag(frame, flag, canvas);
    }
    for (const auto [id, pack] : frame.entities<Pack>()) {
        draw_pack(frame, pack, canvas);
    }
    for (const auto [id, crate] : frame.entities<Crate>()) {
        draw_crate(crate, canvas);
    }
}

} // namespace flags
