// The channel of `throng bench --flow` on Palabos: D2Q9 in floats, between two bounce-back walls.
// It has the quickest collision that Palabos offers for that, plain BGK with no force, so the fluid
// is set moving at the start instead.
#include <palabos2D.h>
#include <palabos2D.hh>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>

namespace {

constexpr plb::plint side = 2048;
constexpr int timed_pairs = 8;
constexpr float relaxation_time = 0.6F;

#define D2Q9 plb::descriptors::D2Q9Descriptor

} // namespace

int main() {
    // One block, which spares it the envelopes and messages of a MultiBlockLattice2D.
    plb::BlockLattice2D<float, D2Q9> lattice(
        side, side, new plb::BGKdynamics<float, D2Q9>(1 / relaxation_time));
    for (plb::plint x = 0; x < side; x++)
        for (plb::plint y = 0; y < side; y++) {
            if (y == 0 || y == side - 1)
                lattice.attributeDynamics(x, y, new plb::BounceBack<float, D2Q9>);
            else plb::iniCellAtEquilibrium(lattice.get(x, y), 1.0F, plb::Array<float, 2>(0.02F, 0));
            lattice.get(x, y).specifyStatisticsStatus(false);
        }
    // As throng's are, steps are timed by processor time, and the quickest count.
    double least = INFINITY;
    for (int pair = 0; pair < timed_pairs; pair++) {
        std::clock_t start = std::clock();
        for (int i = 0; i < 2; i++) lattice.collideAndStream();
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    plb::Array<float, 2> middle;
    lattice.get(side / 2, side / 2).computeVelocity(middle);
    std::printf("{\"cell_updates_per_second\": %.0f, \"speed\": %.6f}\n", 2.0 * side * side / least,
                middle[0]);
    return 0;
}
