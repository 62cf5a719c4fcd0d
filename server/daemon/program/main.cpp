#include <surefoot/server_main.hpp>
#include <surefoot/shots.hpp>

int main(int argc, char** argv) {
    using namespace surefoot;
    return server_main(argc, argv, Program<Character>("surefoot"), judge_shots<Character>);
}
