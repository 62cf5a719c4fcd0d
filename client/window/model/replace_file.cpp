#include "model/replace_file.hpp"

#include <surefoot/error.hpp>

#include <cstdio>
#include <filesystem>
#include <memory>

#include <unistd.h>

namespace surefoot::window {
namespace {

namespace fs = std::filesystem;

void write_to_disk(const fs::path& path, std::string_view contents) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "wb"), std::fclose);
    if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
        std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

} // namespace

void replace_file(const std::string& path, std::string_view contents) {
    fs::path draft;
    try {
        const fs::path target = fs::weakly_canonical(fs::absolute(path));
        const fs::file_status old = fs::status(target);
        if (fs::exists(old) && !fs::is_regular_file(old)) {
            throw Error("cannot write " + path + ": it is not a regular file");
        }
        fs::create_directories(target.parent_path());
        draft = target.string() + "." + std::to_string(getpid()) + ".new";
        write_to_disk(draft, contents);
        if (fs::exists(old)) {
            fs::permissions(draft, old.permissions());
        }
        fs::rename(draft, target);
    } catch (const std::system_error& failure) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw Error("cannot write " + path + ": " + failure.code().message());
    }
}

} // namespace surefoot::window
