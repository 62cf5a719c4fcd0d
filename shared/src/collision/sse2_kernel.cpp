// Highway 1.0 starts at SSSE3, so the kernel gets its few operations from here on older x86-64.

#include "collision/boxes.hpp"
#include "collision/kernel.hpp"

#ifdef __SSE2__
#include <emmintrin.h>

namespace surefoot::detail {
namespace sse2 {

using Real = __m128;
using Mask = decltype(Real{} < Real{});
constexpr std::size_t width = 4;

inline Real load(const Lanes& lanes, std::size_t at) { return _mm_loadu_ps(&lanes[at]); }
inline void store(Real value, Lanes& lanes, std::size_t at) { _mm_storeu_ps(&lanes[at], value); }
inline Real splat(float value) { return _mm_set1_ps(value); }
inline unsigned bits_of(Mask mask) { return _mm_movemask_ps(reinterpret_cast<Real>(mask)); }
inline Real Min(Real a, Real b) { return a < b ? a : b; }
inline Real Max(Real a, Real b) { return a > b ? a : b; }
inline Mask And(Mask a, Mask b) { return a & b; }
inline Real IfThenElse(Mask mask, Real yes, Real no) { return mask ? yes : no; }

#include "collision/kernel_body.inc"

} // namespace sse2

const Kernel& baseline_kernel() {
    static constexpr Kernel kernel{"SSE2", sse2::cull, sse2::measure};
    return kernel;
}

} // namespace surefoot::detail
#else
const surefoot::detail::Kernel& surefoot::detail::baseline_kernel() { return scalar_kernel; }
#endif
