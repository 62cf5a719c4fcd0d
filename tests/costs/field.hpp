#pragma once

// The loads that the benchmark measures. Those whose cost is in bytes are also tests.

#include "costs/metered_match.hpp"
#include "game/random.hpp"
#include "objects/skirmish_game.hpp"
#include "wire/snapshot_reader.hpp"

#include <surefoot/wanderer.hpp>

namespace surefoot::test {

/// A floor with spawn points all over a square of this width, the first in its middle.
inline std::shared_ptr<const Level> open_field(double width) {
    LevelData data;
    add_box(data.triangles, {{-2000, -1, -2000}, {2000, 0, 2000}});
    data.spawns.emplace_back();
    detail::Random random(1);
    for (int count = 1; count < 1000; ++count) {
        data.spawns.push_back(
            {{width * random.between(-0.5, 0.5), 0, width * random.between(-0.5, 0.5)}});
    }
    return std::make_shared<const Level>(std::move(data));
}

/// A match of `Skirmish` on a field 200 m across.
class Field : public MeteredMatch<Skirmish> {
public:
    static constexpr double width = 200;

    enum class Motion : std::uint8_t { rest, drift, tumble };

    explicit Field(int wanderers, const ServerOptions& options = {})
        : MeteredMatch(open_field(width), options), layouts_(server.game()),
          reader_(server.game(), layouts_, {}, 256), tap_(new_link()) {
        tap_.on_snapshot = [this](Bytes packet) {
            if (reader_.read(packet) != detail::SnapshotReader::Result::newest) {
                throw Error("a snapshot could not be read");
            }
            first_client.bytes += static_cast<double>(packet.size());
            first_client.updates += static_cast<double>(reader_.entities().updates().size());
            return true;
        };
        for (int index = 0; index < wanderers; ++index) {
            add_client(index == 0 ? tap_ : new_link(), [this, bot = Wanderer(1, tick_rate, index)](
                                                           Tick, Client<Skirmish>& client) mutable {
                if (draws) {
                    (void)client.entities<Crate>();
                    (void)client.projectiles<Rocket>();
                }
                return bot.next();
            });
        }
        server.on_tick = [this](Tick tick) {
            move_crates();
            if (on_tick) {
                on_tick(tick);
            }
        };
    }

    [[nodiscard]] Position anywhere() {
        return {width * random.between(-0.5, 0.5), random.between(1, 5),
                width * random.between(-0.5, 0.5)};
    }

    /// One that drifts keeps a speed of 1 to 5 m/s, and about every two seconds takes a new rate
    /// of turn, up to 90 degrees a second, and of climb. One that tumbles also spins at 45 to 180
    /// degrees a second, about an axis of its own.
    void add_crates(int count, Motion motion) {
        for (int index = 0; index < count; ++index) {
            const EntityHandle<Crate> crate = server.spawn(crate_at(anywhere()));
            const Vec3 axis = direction(draw(-180, 180), draw(-90, 90));
            const Mover mover{crate, draw(1, 5), draw(-180, 180), axis, draw(45, 180)};
            if (motion != Motion::rest) {
                movers_.push_back(mover);
                movers_.back().spin = motion == Motion::tumble ? mover.spin : 0;
            }
        }
    }

    struct Snapshots {
        double bytes = 0;
        double updates = 0;
    };
    /// What the first client's snapshots have held.
    Snapshots first_client;
    /// Whether each client lists its entities and projectiles on every tick.
    bool draws = false;
    std::function<void(Tick)> on_tick;
    detail::Random random{2};

private:
    struct Mover {
        EntityHandle<Crate> crate;
        float speed = 0;
        float heading = 0;
        Vec3 axis;
        float spin = 0;
        float angle = 0;
        float turn = 0;
        float pitch = 0;
    };

    float draw(double low, double high) { return static_cast<float>(random.between(low, high)); }

    void move_crates() {
        constexpr float dt = 1.0F / tick_rate;
        for (Mover& mover : movers_) {
            Crate& crate = server.edit(mover.crate);
            if (random.chance(dt / 2)) {
                mover.turn = draw(-90, 90);
                mover.pitch = draw(0, crate.position.y > 3 ? -15 : 15);
            }
            mover.heading = wrap_degrees(mover.heading + mover.turn * dt);
            mover.angle = wrap_degrees(mover.angle + mover.spin * dt);
            crate.position += direction(mover.heading, mover.pitch) * (mover.speed * dt);
            crate.rotation = rotation_about(mover.axis, mover.angle);
        }
    }

    detail::GameLayouts layouts_;
    detail::SnapshotReader reader_;
    Tap tap_;
    std::vector<Mover> movers_;
};

inline constexpr int seconds_of_snapshots = 6;

/// What the first client is sent once it knows all the crates in its view.
inline Field::Snapshots first_clients_snapshots(int crates, int clients, Field::Motion motion,
                                                const ServerOptions& options) {
    Field field(clients, options);
    field.add_crates(crates, motion);
    field.run(14);
    field.first_client = {};
    field.run(seconds_of_snapshots);
    return field.first_client;
}

/// What one who watches is sent for each rocket of a lone shooter, 80 m from the level's origin.
inline double bytes_a_rocket(bool has_target) {
    const auto measure = [has_target](Buttons buttons) {
        Field field(1);
        const PlayerId shooter = field.server.add_character("shooter", Spawn{{60, 0, -50}});
        constexpr float yaw = 40;
        field.server.add_character(
            "target", Spawn{Position{60, 0, -50} + direction(has_target ? yaw : -yaw) * 20});
        field.on_tick = [&](Tick tick) {
            field.server.drive(shooter, pressing(buttons, 60, yaw, -2)(tick));
        };
        double rockets = 0;
        field.server.on_impact_of<Rocket>([&](const Rocket&, const Impact& impact) {
            rockets += has_target == (impact.hit && impact.hit->player != PlayerId::none) ? 1 : 0;
        });
        field.run(10);
        field.first_client = {};
        rockets = 0;
        field.run(30);
        return std::pair(field.first_client.bytes, rockets);
    };
    const auto [bytes, rockets] = measure(button::fire);
    return (bytes - measure(0).first) / rockets;
}

/// Has characters that the server drives each fire a rocket on one tick in so many.
inline void add_gunners(Field& field, int count, TickCount period, float pitch) {
    std::vector<PlayerId> gunners;
    gunners.reserve(count);
    for (int index = 0; index < count; ++index) {
        gunners.push_back(field.server.add_character("gunner"));
    }
    field.on_tick = [&field, gunners, period, pitch](Tick tick) {
        for (const PlayerId gunner : gunners) {
            const auto phase = static_cast<TickCount>(gunner) * 37;
            const auto input =
                pressing(period > 0 ? button::fire : Buttons{0}, std::max<TickCount>(period, 1),
                         static_cast<float>(phase % 360), pitch);
            field.server.drive(gunner, input(tick + phase));
        }
    };
}

/// Crates tumble, gunners fire, and each blast is an event and a query. One crate in every few
/// ticks gives way to a new one, at an even rate because a new peak in their number takes memory.
inline void start_shelling(Field& field, int crates) {
    field.add_crates(crates, Field::Motion::tumble);
    field.add_crates(crates, Field::Motion::rest);
    add_gunners(field, 20, 60, -2);
    // A player's first command takes memory, and a gunner's first hit may be long in coming.
    for (const PlayerId gunner : field.server.players()) {
        field.server.apply(gunner, Damage{});
    }
    field.server.on_impact_of<Rocket>([&field](const Rocket& rocket, const Impact& impact) {
        field.server.emit(Note{}, {rocket.position});
        (void)field.server.overlap(impact.query, rocket.position, 4);
    });
    field.on_tick = [&field, crates, drive_gunners = field.on_tick](Tick tick) {
        drive_gunners(tick);
        if (tick.number % 3 == 0) {
            field.server.despawn(field.server.entities<Crate>()[crates].key);
            field.server.spawn(crate_at(field.anywhere()));
        }
    };
}

} // namespace surefoot::test
