pkg_check_modules(SurefootBullet REQUIRED IMPORTED_TARGET bullet)
find_package(assimp REQUIRED)
find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(nlohmann_json REQUIRED)

surefoot_library(movement)
target_link_libraries(surefoot_movement PRIVATE
  PkgConfig::SurefootBullet assimp::assimp hwy::hwy tomlplusplus::tomlplusplus
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# A fused multiply-add rounds once where two operations round twice, so it would give other bits on
# other CPUs. A game's own step needs this as much as ours, hence PUBLIC.
target_compile_options(surefoot_movement PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
