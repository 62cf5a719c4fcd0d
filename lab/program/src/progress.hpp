#pragma once

#include <surefoot/time.hpp>

namespace surefoot::lab_program {

/// A line on standard error that shows how far a long run has come, if that is a terminal.
class Progress {
public:
    Progress();
    /// Wipes the line.
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(double share_done);

private:
    Time start_;
    Time next_draw_;
    bool drawn_ = false;
};

} // namespace surefoot::lab_program
