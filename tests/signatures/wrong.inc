#include <surefoot/character.hpp>

struct Wrong : surefoot::Character {
    static void place(State& state, const Profile& profile);
    static void impulse(State copy, surefoot::Vec3 velocity);
    static float push_speed();
    static bool presence(const State& state);
    static void hit_boxes(surefoot::HitBoxes& boxes);
};

void describe_both() {
    (void)surefoot::game_info<Wrong>();
    (void)surefoot::game_info<surefoot::Character>();
}
