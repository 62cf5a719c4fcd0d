#include "collision/boxes.hpp"
#include "collision/kernel.hpp"

namespace surefoot::detail {
namespace {

using Real = float;
constexpr std::size_t width = 1;

Real load(const Lanes& lanes, std::size_t at) { return lanes[at]; }
void store(Real value, Lanes& lanes, std::size_t at) { lanes[at] = value; }
Real splat(float value) { return value; }
unsigned bits_of(bool mask) { return mask ? 1 : 0; }
Real Min(Real a, Real b) { return a < b ? a : b; }
Real Max(Real a, Real b) { return a > b ? a : b; }
bool And(bool a, bool b) { return a && b; }
Real IfThenElse(bool mask, Real yes, Real no) { return mask ? yes : no; }

#include "collision/kernel_body.inc"

} // namespace

const Kernel scalar_kernel{"scalar", cull, measure};

} // namespace surefoot::detail
