# Not part of the harness, because linking it replaces a program's `new`.
add_library(surefoot_test_heap OBJECT)
surefoot_sources(surefoot_test_heap .)
