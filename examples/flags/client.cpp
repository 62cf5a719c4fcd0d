#include "drawing.hpp"
#include "program.hpp"

#include <surefoot/client_main.hpp>

namespace flags {
namespace {

class FlagsPresenter final : public CharacterPresenter<Flags> {
public:
    FlagsPresenter() { character.shows_gauges = false; }

    void attach(Client<Flags>& client) override {
        // The own tracer is predicted, so it leaves the muzzle with the click.
        client.on_event = [this, &client](const ClientEvent& event) {
            if (event.kind == rifle_fired && !event.cancelled) {
                const Ray ray{Character::eye(client.drawn(), client.profile()), event.direction};
                const std::optional<Hit> wall = client.world()->raycast(ray, client.sight().own);
                effects_.add_tracer(ray.origin,
                                    wall ? wall->point : ray.origin + ray.direction * 99);
            }
        };
    }

    void draw(const Frame<Flags>& frame, Canvas& canvas) override {
        character.shows_crosshair = frame.own() != nullptr && frame.own()->state.alive;
        CharacterPresenter::draw(frame, canvas);
        start_effects(frame);
        draw_figures(frame, canvas);
        effects_.draw(frame, canvas);
        hud_.draw(frame, canvas);
    }

private:
    void start_effects(const Frame<Flags>& frame) {
        for (const auto& [rocket, what] : frame.occurrences<Rocket>()) {
            if (what.kind == Occurrence::Kind::ended) {
                effects_.add_blast(rocket.position);
            }
        }
        for (const auto& [tracer, what] : frame.occurrences<Tracer>()) {
            effects_.add_tracer(what.place.value_or(tracer.end), tracer.end);
        }
        for (const auto& [news, what] : frame.occurrences<News>()) {
            hud_.add(news);
            for (const DrawnPlayer<Soldier>& player : frame.players) {
                if (player.id == news.victim) {
                    effects_.add_fall(player.figure.feet, colour_of(player.state.team));
                }
            }
        }
        for (const auto& [hit, what] : frame.occurrences<HitMarker>()) {
            hud_.add(hit);
        }
    }

    Effects effects_;
    Hud hud_;
};

} // namespace
} // namespace flags

int main(int argc, char** argv) {
    return surefoot::client_main(argc, argv, flags::program(), flags::FlagsPresenter{});
}
