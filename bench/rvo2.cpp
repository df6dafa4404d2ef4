// The plaza on RVO2. It is given no walls, and aiming people at their goals is not timed.
#include <RVO.h>

#include "peer.h"

namespace {

RVO::Vector2 to_vector(throng_point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

class rvo2_peer {
  public:
    static constexpr long most_people = 10000000;

    explicit rvo2_peer(uint32_t people) : people_(people) {
        simulator_.setTimeStep(BENCH_TIME_STEP);
        simulator_.setAgentDefaults(BENCH_RANGE, BENCH_NEIGHBOURS, BENCH_HORIZON, BENCH_HORIZON,
                                    BENCH_RADIUS, BENCH_MAX_SPEED);
        for (uint32_t i = 0; i < people; i++)
            simulator_.addAgent(to_vector(bench_plaza_start(people, i)));
    }

    void prepare() {
        for (uint32_t i = 0; i < people_; i++) {
            RVO::Vector2 way =
                to_vector(bench_plaza_goal(people_, i)) - simulator_.getAgentPosition(i);
            float distance = RVO::abs(way);
            float scale = distance > BENCH_ARRIVAL ? BENCH_SPEED / distance : 0;
            simulator_.setAgentPrefVelocity(i, way * scale);
        }
    }

    void step() { simulator_.doStep(); }

    throng_point position(uint32_t index) const {
        const RVO::Vector2 &at = simulator_.getAgentPosition(index);
        return {at.x(), at.y()};
    }

  private:
    uint32_t people_;
    RVO::RVOSimulator simulator_;
};

} // namespace

int main(int argc, char **argv) { return peer_main<rvo2_peer>(argc, argv); }
