// Takes the place of the folder `import` when SUREFOOT_IMPORTER is off.

#include "level/import_level.hpp"

namespace surefoot::detail {

ImportedLevel import_level(const std::string& path, LevelFile /*kind*/,
                           const LevelOptions& /*options*/) {
    throw BadInput(path + ": this build cannot read level files, as SUREFOOT_IMPORTER is off; use "
                          "arena, course or flat, or join a server that has the level");
}

} // namespace surefoot::detail
