// Highway compiles this file once for each instruction set.

#include "collision/boxes.hpp"
#include "collision/kernel.hpp"

// A block is eight floats, which gains nothing from wider or scalable vectors.
#define HWY_DISABLED_TARGETS                                                                       \
    (HWY_AVX3 | (HWY_AVX3 - 1) | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 |      \
     HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/vector_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace surefoot::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, block_size>;
using Real = hn::Vec<Tag>;
constexpr std::size_t width = hn::MaxLanes(Tag());

HWY_INLINE Real load(const Lanes& lanes, std::size_t at) { return hn::Load(Tag(), &lanes[at]); }
HWY_INLINE void store(Real value, Lanes& lanes, std::size_t at) {
    hn::Store(value, Tag(), &lanes[at]);
}
HWY_INLINE Real splat(float value) { return hn::Set(Tag(), value); }
HWY_INLINE unsigned bits_of(hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), mask, bits.data());
    return bits[0];
}

#include "collision/kernel_body.inc"

const Kernel* kernel() {
    static const Kernel own{hwy::TargetName(HWY_TARGET), cull, measure};
    return (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) != 0 ? &baseline_kernel() : &own;
}

} // namespace surefoot::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot::detail {

HWY_EXPORT(kernel);

const Kernel& best_kernel() { return *HWY_DYNAMIC_DISPATCH(kernel)(); }

} // namespace surefoot::detail
#endif
