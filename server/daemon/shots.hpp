#pragma once

#include <surefoot/character.hpp>
#include <surefoot/server.hpp>

namespace surefoot::server_program {

/// Answers each press of `button::fire` with what its ray met, as the shooter saw the world.
void judge_shots(Server<Character>& server);

} // namespace surefoot::server_program
