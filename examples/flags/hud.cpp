#include "drawing.hpp"

#include <algorithm>

namespace flags {
namespace {

constexpr float news_seconds = 5;
constexpr std::size_t most_news = 5;
constexpr float flash_seconds = 0.4F;
constexpr ScreenPoint banner{0.5F, 0.24F};
constexpr ScreenPoint middle{0.5F, 0.5F};

void draw_score(const Score& score, ScreenPoint top, Canvas& canvas) {
    for (const TeamId team : {red, blue}) {
        const ScreenPoint at = top.moved(team == red ? -3.8F : 3.8F, 0);
        canvas.rectangle(at.moved(-1.7F, 0), at.moved(1.7F, 2.4F), colour_of(team));
        canvas.text(at.moved(0, 0.2F), std::to_string(score.captures[index_of(team)]),
                    {.font = Font::large, .plate = false});
    }
    const int seconds = score.time_left % 60;
    canvas.rectangle(top.moved(-2.1F, 0), top.moved(2.1F, 2.4F), palette::ink.faded(0.8F));
    canvas.text(top.moved(0, 0.7F),
                std::to_string(score.time_left / 60) + (seconds < 10 ? ":0" : ":") +
                    std::to_string(seconds),
                {.font = Font::bold, .plate = false});
    if (score.over && score.captures[0] == score.captures[1]) {
        canvas.text(banner, "A draw", {.font = Font::large});
    } else if (score.over) {
        const TeamId winner = score.captures[0] > score.captures[1] ? red : blue;
        canvas.text(banner, std::string("The ") + name_of(winner) + " team wins",
                    {colour_of(winner), Font::large});
    }
}

std::string to_string(const News& news, const Frame<Flags>& frame) {
    const std::string player(frame.name(news.player));
    switch (news.kind) {
    case News::Kind::killed: return player + " got " + std::string(frame.name(news.victim));
    case News::Kind::fell: return player + " fell";
    case News::Kind::took: return player + " took the flag";
    case News::Kind::returned: return player + " returned the flag";
    case News::Kind::captured: return player + " captured the flag";
    }
    return {};
}

} // namespace

void Hud::draw(const Frame<Flags>& frame, Canvas& canvas) {
    const DrawnPlayer<Soldier>* own = frame.own();
    // In playback, the timeline is at the top.
    const ScreenPoint top{0.5F, 0, 0, frame.recording != nullptr ? 6.4F : 0.8F};
    if (own != nullptr) {
        draw_soldier(frame, own->state, canvas);
    }
    for (const auto [id, score] : frame.entities<Score>()) {
        draw_score(score, top, canvas);
    }
    for (const auto [id, flag] : frame.entities<Flag>()) {
        if (!flag.at_home()) {
            canvas.text(top.moved(flag.team == red ? -3.8F : 3.8F, 2.9F),
                        flag.returns_in > 0 ? "dropped" : "taken", {palette::amber});
        }
        if (own != nullptr && flag.carrier == own->id) {
            canvas.text(banner, "You have the flag. Take it to yours.",
                        {palette::amber, Font::bold});
        }
    }
    draw_news(frame, canvas);

    const auto seconds = static_cast<float>(to_seconds(frame.elapsed));
    hit_.age += seconds;
    health_.age += seconds;
    for (Aging<News>& news : news_) {
        news.age += seconds;
    }
    while (!news_.empty() && (news_.front().age > news_seconds || news_.size() > most_news)) {
        news_.pop_front();
    }
}

void Hud::draw_news(const Frame<Flags>& frame, Canvas& canvas) const {
    ScreenPoint at{1, 0, -1.2F, 1};
    for (const Aging<News>& news : news_) {
        const bool of_a_flag = news.value.victim == PlayerId::none;
        canvas.text(at, to_string(news.value, frame),
                    {news.value.team == red ? palette::red : palette::cyan,
                     of_a_flag ? Font::bold : Font::regular, 1});
        at = at.moved(0, 1.7F);
    }
}

void Hud::draw_soldier(const Frame<Flags>& frame, const Soldier& soldier, Canvas& canvas) {
    if (frame.spectating) { // it is on no team, so it is not sent what follows
        return;
    }
    health_ = {soldier.health, soldier.health < health_.value ? 0 : health_.age};
    const float pain = soldier.alive ? 1 - health_.age / flash_seconds : 1;
    if (pain > 0) {
        canvas.rectangle({0, 0}, {1, 1}, Colour{0.7F, 0, 0}.faded(0.25F * pain));
    }
    if (!soldier.alive) {
        const int seconds = soldier.wait / frame.profile.tick_rate + 1;
        canvas.text(middle, "Back in " + std::to_string(seconds), {.font = Font::large});
        return;
    }
    if (hit_.age < flash_seconds) {
        const bool heavy = hit_.value.damage >= frame.profile.rifle.head_damage;
        const Colour colour = heavy ? palette::amber : palette::white;
        canvas.crosshair(middle, colour, true);
        canvas.text(middle.moved(2, -2 - hit_.age * 3), std::to_string(hit_.value.damage),
                    {colour, Font::bold});
    }
    canvas.readout(std::to_string(soldier.health), "health",
                   soldier.health > 35 ? palette::green : palette::red);
    canvas.gauge("Rockets", static_cast<float>(soldier.ammunition) / most_rockets, palette::amber,
                 most_rockets);
    const auto cooldown = static_cast<float>(std::max<int>(1, frame.profile.dash.cooldown.ticks));
    canvas.gauge("Dash", 1 - static_cast<float>(soldier.dash_cooldown) / cooldown);
}

} // namespace flags
