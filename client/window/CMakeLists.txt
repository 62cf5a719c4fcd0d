# What the window shows, with no graphics, so that tests can drive it on a simulated clock.
add_library(surefoot_window_model STATIC)
surefoot_sources(surefoot_window_model model)
target_include_directories(surefoot_window_model PUBLIC .)
target_link_libraries(surefoot_window_model PUBLIC Surefoot::client)
surefoot_sees_private(surefoot_window_model movement protocol)

if(SUREFOOT_WINDOW)
  find_package(glfw3 3.3 REQUIRED)
  pkg_check_modules(SurefootGraphics REQUIRED IMPORTED_TARGET imgui epoxy stb)

  surefoot_program(surefoot-client program)
  target_include_directories(surefoot-client PRIVATE program)
  surefoot_sees_private(surefoot-client movement)
  target_compile_definitions(surefoot-client PRIVATE GLFW_INCLUDE_NONE)
  target_link_libraries(surefoot-client PRIVATE
    surefoot_window_model PkgConfig::SurefootGraphics glfw ${CMAKE_DL_LIBS})
endif()
