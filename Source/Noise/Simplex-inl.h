// The kinds that sum radial kernels: 2D simplex noise and 3D OpenSimplex2, read along a line.
#if defined(OCTADRIFT_SIMPLEX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTADRIFT_SIMPLEX_INL
#undef OCTADRIFT_SIMPLEX_INL
#else
#define OCTADRIFT_SIMPLEX_INL
#endif

#include "Noise/LineIterator-inl.h"
#include "Noise/SimplexAxes.h"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace octadrift::HWY_NAMESPACE {

HWY_INLINE Bits hashVertex(Bits strides, Bits key) {
    const Bits mixed = hn::Xor(strides, key) * splatBits(hash::firstMultiplier);
    return hn::Xor(mixed, hn::ShiftRight<15>(mixed)) * splatBits(hash::secondMultiplier);
}

/// A vertex's gradient. Its components are the bytes of a hash, from the top.
struct Gradient {
    Floats x, y, z;

    HWY_INLINE explicit Gradient(Bits bits)
        : x(signedToFloat(bits)), y(signedToFloat(hn::ShiftLeft<8>(bits))),
          z(signedToFloat(hn::ShiftLeft<16>(bits))) {}

    [[nodiscard]] HWY_INLINE Floats dot(Floats offsetX, Floats offsetY) const {
        return hn::MulAdd(x, offsetX, y * offsetY);
    }
    [[nodiscard]] HWY_INLINE Floats dot(Floats offsetX, Floats offsetY, Floats offsetZ) const {
        return hn::MulAdd(z, offsetZ, dot(offsetX, offsetY));
    }
};

/// Sets all bits of each lane whose value is negative.
HWY_INLINE Bits getSignMask(Floats values) {
    return hn::BitCast(BitsTag(), hn::BroadcastSignBit(hn::BitCast(IntTag(), values)));
}

/// The radial kernel: (1/2 - distance^2)^4, or zero where distance^2 exceeds 1/2.
HWY_INLINE Floats computeFalloff(Floats halfMinusDistanceSquared) {
    const Floats clamped = hn::Max(halfMinusDistanceSquared, splat(0.0F));
    const Floats square = clamped * clamped;
    return square * square;
}

HWY_INLINE Floats evaluateVertex(Bits bits, Floats x, Floats y) {
    return Gradient(bits).dot(x, y) * computeFalloff(hn::NegMulAdd(x, x, hn::NegMulAdd(y, y, splat(0.5F))));
}

/// Projects `line` onto one lattice axis, and offsets it by `shift` cells.
HWY_INLINE FixedLine projectLine(const SimplexAxis& axis, const Octave& octave, const Line& line,
                                 double shift, int count) {
    // Evolve can raise the row far beyond the range of FixedLine's shift, so the integer part is added
    // separately.
    const Position start = Position::fromCells(
        octave.row * axis.perRow + octave.offset * axis.perCell / SimplexAxis::denominator + shift);
    FixedLine fixed = FixedLine::fromLine(line, start.fraction, count, axis.perCell);
    fixed.cell += static_cast<std::uint32_t>(start.cell);
    return fixed;
}

/// 2D simplex noise: the three corners of the triangle around each point.
HWY_INLINE void readTriangles(const Octave& octave, const Line& line, float* out, int count) {
    constexpr auto shear = static_cast<float>(unskew);
    LineIterator u(projectLine(simplexAxes[0], octave, line, 0.0, count));
    LineIterator v(projectLine(simplexAxes[1], octave, line, 0.0, count));
    const Bits key = splatBits(octave.layers[0].key);
    const Bits strideU = splatBits(hash::axisX);
    const Bits strideV = splatBits(hash::axisY);

    // Two passes, because a single pass would spill registers.
    HWY_ALIGN float xs[maxRun];
    HWY_ALIGN float ys[maxRun];
    HWY_ALIGN std::uint32_t corners[maxRun];
    for (int i = 0; i < count; i += vectorWidth, u.advance(), v.advance()) {
        const Floats unskewOffset = (u.getFraction() + v.getFraction()) * splat(shear);
        store(u.getFraction() - unskewOffset, xs + i);
        store(v.getFraction() - unskewOffset, ys + i);
        hn::Store(u.getCells() * strideU + v.getCells() * strideV, BitsTag(), corners + i);
    }
    for (int i = 0; i < count; i += vectorWidth) {
        const Floats x = load(xs + i);
        const Floats y = load(ys + i);
        const Bits corner = hn::Load(BitsTag(), corners + i);
        const auto isLowerTriangle = hn::Gt(x, y);
        const Bits middle =
            corner + hn::IfThenElse(hn::RebindMask(BitsTag(), isLowerTriangle), strideU, strideV);
        const Floats adjacentOffset = splat(shear - 1.0F);
        const Floats oppositeOffset = splat(2.0F * shear - 1.0F);
        store(evaluateVertex(hashVertex(corner, key), x, y) +
                  evaluateVertex(hashVertex(middle, key),
                                 x + hn::IfThenElse(isLowerTriangle, adjacentOffset, splat(shear)),
                                 y + hn::IfThenElse(isLowerTriangle, splat(shear), adjacentOffset)) +
                  evaluateVertex(hashVertex(corner + strideU + strideV, key), x + oppositeOffset,
                                 y + oppositeOffset),
              out + i);
    }
}

/// For each point of a run, a vertex and the point's offset from it. OpenSimplex processes a run in several
/// passes, because a single pass would spill registers.
struct VertexRun {
    HWY_INLINE void set(int i, Bits vertexStrides, Floats offsetX, Floats offsetY, Floats offsetZ) {
        hn::Store(vertexStrides, BitsTag(), strides + i);
        store(offsetX, x + i);
        store(offsetY, y + i);
        store(offsetZ, z + i);
    }

    [[nodiscard]] HWY_INLINE Floats addContribution(Floats sum, int i) const {
        const Floats offsetX = load(x + i);
        const Floats offsetY = load(y + i);
        const Floats offsetZ = load(z + i);
        const Floats halfMinusDistanceSquared = hn::NegMulAdd(
            offsetX, offsetX, hn::NegMulAdd(offsetY, offsetY, hn::NegMulAdd(offsetZ, offsetZ, splat(0.5F))));
        return hn::MulAdd(Gradient(hn::Load(BitsTag(), strides + i)).dot(offsetX, offsetY, offsetZ),
                          computeFalloff(halfMinusDistanceSquared), sum);
    }

    static constexpr int capacity = 64;
    HWY_ALIGN std::uint32_t strides[capacity];
    HWY_ALIGN float x[capacity];
    HWY_ALIGN float y[capacity];
    HWY_ALIGN float z[capacity];
};

/// A step along one axis, from the nearest corner towards the point.
struct AxisStep {
    Floats offset, magnitude, step;
    Bits negativeStride, stride;

    HWY_INLINE AxisStep(Floats fromCorner, std::uint32_t axis)
        : offset(fromCorner), magnitude(hn::Abs(offset)), step(hn::CopySignToAbs(splat(1.0F), offset)),
          negativeStride(hn::And(getSignMask(offset), splatBits(axis))),
          stride(splatBits(axis) - negativeStride - negativeStride) {}
};

/// Fills `vertices[1..3]` from the nearest corner in `vertices[0]`. In each grid, only the nearest vertex and
/// its neighbour along the longest offset can be within the kernel radius. The nearest centre is that of the
/// cube on the point's side, and its longest offset is on the axis of the corner's shortest.
HWY_INLINE void findNeighbourVertices(std::array<VertexRun, 4>& vertices, int i) {
    const Bits corner = hn::Load(BitsTag(), vertices[0].strides + i);
    const AxisStep x(load(vertices[0].x + i), hash::axisX);
    const AxisStep y(load(vertices[0].y + i), hash::axisY);
    const AxisStep z(load(vertices[0].z + i), hash::axisZ);
    const auto selectStride = [&](auto isX, auto isY) HWY_ATTR {
        return hn::IfThenElse(hn::RebindMask(BitsTag(), isX), x.stride,
                              hn::IfThenElse(hn::RebindMask(BitsTag(), isY), y.stride, z.stride));
    };

    const auto isYOverZ = hn::Gt(y.magnitude, z.magnitude);
    const auto isXLargest = hn::Gt(x.magnitude, hn::Max(y.magnitude, z.magnitude));
    vertices[1].set(i, corner + selectStride(isXLargest, isYOverZ),
                    x.offset - hn::IfThenElseZero(isXLargest, x.step),
                    y.offset - hn::IfThenElseZero(hn::AndNot(isXLargest, isYOverZ), y.step),
                    z.offset - hn::IfThenZeroElse(hn::Or(isXLargest, isYOverZ), z.step));

    const Bits centre = corner - x.negativeStride - y.negativeStride - z.negativeStride;
    const Floats centreX = hn::NegMulAdd(splat(0.5F), x.step, x.offset);
    const Floats centreY = hn::NegMulAdd(splat(0.5F), y.step, y.offset);
    const Floats centreZ = hn::NegMulAdd(splat(0.5F), z.step, z.offset);
    vertices[2].set(i, centre, centreX, centreY, centreZ);

    const auto isYUnderZ = hn::Not(isYOverZ);
    const auto isXShortest = hn::Lt(x.magnitude, hn::Min(y.magnitude, z.magnitude));
    vertices[3].set(i, centre - selectStride(isXShortest, isYUnderZ),
                    centreX + hn::IfThenElseZero(isXShortest, x.step),
                    centreY + hn::IfThenZeroElse(hn::Or(isXShortest, isYOverZ), y.step),
                    centreZ + hn::IfThenElseZero(hn::AndNot(isXShortest, isYOverZ), z.step));
}

/// OpenSimplex2's lattice is two cubic grids: the corners of cubes, and their centres.
HWY_INLINE void readCubes(const Octave& octave, const Line& line, float* out, int count) {
    // With a shift of half a cell, rounding down gives the nearest vertex.
    LineIterator a(projectLine(openSimplexAxes[0], octave, line, 0.5, count));
    LineIterator b(projectLine(openSimplexAxes[1], octave, line, 0.5, count));
    LineIterator c(projectLine(openSimplexAxes[2], octave, line, 0.5, count));
    const Bits cornerKey = splatBits(octave.layers[0].key);
    const Bits centreKey = splatBits(hash::mix(octave.layers[0].key));
    std::array<VertexRun, 4> vertices;
    for (; count > 0; count -= VertexRun::capacity, out += VertexRun::capacity) {
        const int length = std::min(count, VertexRun::capacity);
        for (int i = 0; i < length; i += vectorWidth, a.advance(), b.advance(), c.advance())
            vertices[0].set(i,
                            a.getCells() * splatBits(hash::axisX) + b.getCells() * splatBits(hash::axisY) +
                                c.getCells() * splatBits(hash::axisZ),
                            a.getFraction(0.5F), b.getFraction(0.5F), c.getFraction(0.5F));
        for (int i = 0; i < length; i += vectorWidth)
            findNeighbourVertices(vertices, i);
        for (int i = 0; i < length; i += vectorWidth)
            for (int v = 0; v < 4; ++v)
                hn::Store(
                    hashVertex(hn::Load(BitsTag(), vertices[v].strides + i), v < 2 ? cornerKey : centreKey),
                    BitsTag(), vertices[v].strides + i);
        for (int i = 0; i < length; i += vectorWidth)
            store(vertices[0].addContribution(splat(0.0F), i), out + i);
        for (int v = 1; v < 4; ++v)
            for (int i = 0; i < length; i += vectorWidth)
                store(vertices[v].addContribution(load(out + i), i), out + i);
    }
}

} // namespace octadrift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
