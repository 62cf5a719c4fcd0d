# Gives Surefoot::movement, Surefoot::protocol, Surefoot::server, Surefoot::client and
# Surefoot::lab. They are static, so a game links what they use, though it sees none of its headers.

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Threads)
find_dependency(assimp)
find_dependency(hwy)
find_dependency(tomlplusplus)

pkg_check_modules(SurefootBullet QUIET IMPORTED_TARGET bullet)
pkg_check_modules(SurefootEnet QUIET IMPORTED_TARGET libenet)
pkg_check_modules(SurefootSodium QUIET IMPORTED_TARGET libsodium)
if(NOT (SurefootBullet_FOUND AND SurefootEnet_FOUND AND SurefootSodium_FOUND))
  set(Surefoot_FOUND FALSE)
  set(Surefoot_NOT_FOUND_MESSAGE "Surefoot needs bullet, libenet and libsodium from pkg-config")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/SurefootTargets.cmake)
