#pragma once

#include "authority/grid.hpp"
#include "game/contact.hpp"

namespace surefoot::detail {

/// Works out every player's push for one tick, with bounded work for each and in no particular
/// order.
class Crowd {
public:
    explicit Crowd(std::size_t max_players);

    void clear();
    /// `push` is written by `resolve`.
    void add(const Contactor& body, float push_speed, Vec3& push);
    void resolve();

private:
    struct Member {
        Contactor body;
        float push_speed;
        Vec3* push;
    };

    [[nodiscard]] Contactor huddle_of(const Grid::Cell& cell) const;

    std::vector<Member> members_;
    std::vector<Grid::Point> points_;
    /// For each overfull cell, by its first member, one body that stands for them all.
    std::vector<Contactor> huddles_;
    Grid grid_;
};

} // namespace surefoot::detail
