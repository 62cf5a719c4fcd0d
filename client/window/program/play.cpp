#include "play.hpp"

#include "model/live_game.hpp"
#include "panels/hud.hpp"
#include "panels/network_panel.hpp"
#include "panels/status_screen.hpp"
#include "steady_clock.hpp"

#include <surefoot/error.hpp>

#include <surefoot/token.hpp>

#include <iostream>

namespace surefoot::window {
namespace {

/// A token works once, so each attempt reads the file again.
std::unique_ptr<UdpClient> connect(PlayOptions options) {
    if (!options.token_path.empty()) {
        options.connection.token = load_token(options.token_path);
    }
    return std::make_unique<UdpClient>(options.connection);
}

class Session {
public:
    Session(const PlayOptions& options, const StageOptions& stage)
        : options_(options), transport_(connect(options)), stage_(stage),
          game_(*transport_, options.name, stage_.input().controls) {}

    int run() {
        while (stage_.begin_frame(playing())) {
            game_.update(stage_.now(), stage_.camera_mode());
            history_.observe(stage_.now(), game_.client().stats(), transport_->traffic());
            const Viewpoint view = stage_.draw(game_.scene(), game_.effects(), game_.look());
            if (playing()) {
                draw_overlay(view);
            } else {
                draw_status();
            }
            update_title();
            // A slow frame must not make the inputs late.
            stage_.end_frame([this] { game_.update(cli::steady_now(), stage_.camera_mode()); });
        }
        const int exit_code = failed() ? 1 : 0;
        game_.client().disconnect();
        return exit_code;
    }

private:
    [[nodiscard]] bool playing() const { return game_.scene().world != nullptr; }

    bool failed() {
        const ClientPhase phase = game_.client().phase();
        return phase == ClientPhase::refused || phase == ClientPhase::disconnected;
    }

    void draw_overlay(const Viewpoint& view) {
        const Scene& scene = game_.scene();
        draw_name_tags(scene, view);
        if (scene.own) {
            draw_crosshair(aim_of(scene, *scene.own, game_.look()), view, game_.verdict(),
                           stage_.now());
            draw_body_gauges(scene.own->state, scene.profile);
        }
        draw_link_summary(game_.client().stats(), view.mode);
        draw_key_hints(play_hints(stage_.settings().controls, scene.profile));
        if (!stage_.input().controls.captured()) {
            draw_prompt(invitation());
        }
        if (stage_.pressed(toggle_network_panel)) {
            stage_.toggle(options_.shows_network_panel);
        }
        Link& link = options_.connection.link;
        if (options_.shows_network_panel &&
            draw_network_panel(options_.shows_network_panel, link, game_, history_, stage_.now())) {
            transport_->set_link(link);
        }
    }

    [[nodiscard]] std::string invitation() const {
        const std::string key = key_label(stage_.settings().controls, toggle_network_panel);
        return options_.shows_network_panel || key.empty()
                   ? "Click the scene to play"
                   : "Click to play, then press " + key + " to turn the lag up";
    }

    void draw_status() {
        const ClientCore& client = game_.client();
        if (failed() && reason_.empty()) {
            report(client.reason());
        }
        const StatusChoice choice = draw_status_screen(
            {client.phase(), options_.connection.address, client.load_progress(), reason_});
        const bool confirmed = stage_.pressed(find_control("enter").value()) ||
                               stage_.pressed(find_control("pad-a").value());
        if (choice == StatusChoice::quit) {
            stage_.quit();
        } else if (failed() && (choice == StatusChoice::retry || confirmed)) {
            retry();
        }
    }

    void report(const std::string& reason) {
        reason_ = reason.empty() ? "no reason was given" : reason;
        std::cerr << "surefoot-client: " << reason_ << '\n';
    }

    void retry() {
        try {
            transport_ = connect(options_);
        } catch (const Error& failure) {
            report(failure.what());
            return;
        }
        game_.reconnect(*transport_);
        history_ = {};
        reason_.clear();
    }

    void update_title() {
        const char* state = stage_.input().controls.captured() ? "playing" : "click to play";
        stage_.window().set_title(std::string("Surefoot - ") +
                                  (playing() ? state : phase_name(game_.client().phase())));
    }

    PlayOptions options_;
    std::unique_ptr<UdpClient> transport_;
    Stage stage_;
    LiveGame game_;
    LinkHistory history_;
    std::string reason_;
};

} // namespace

int play(const PlayOptions& options, const StageOptions& stage) {
    return Session(options, stage).run();
}

} // namespace surefoot::window
