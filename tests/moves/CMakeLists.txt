surefoot_tests(moves surefoot_movement_private Surefoot::lab)
target_sources(moves_tests PRIVATE ../movement/rig.cpp)
